import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { checkout } from "../../../tools/checkout";

const filesIn = (folder: string, wanted: RegExp) =>
  readdirSync(join(checkout, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => wanted.test(path))
    .map((path) => ({ path, text: readFileSync(join(checkout, folder, path), "utf8") }));

/** What components send as it is to hosts and to the sidecar, by its path from scripts/ or files/. */
export const scripts = filesIn("components", /(?:^|\/)(?:scripts|files)\/.*\.\w+$/)
  .filter(({ path }) => !basename(path).startsWith("."))
  .map(({ path, text }) => ({ path: path.replace(/^.*?(?=\b(?:scripts|files)\/)/, ""), text }))
  .sort((a, b) => (a.path < b.path ? -1 : 1));

export const serviceBundles = filesIn("dist/services", /\.js$/);
