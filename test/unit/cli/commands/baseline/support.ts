import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";

export const BASELINE = "plimsoll.baseline.yaml";
export const exceptionFlags = (expires = "2999-12-31") => [
  "--findings",
  "--owner",
  "platform",
  "--reason",
  "Found on adoption.",
  "--expires",
  expires,
];
export const baselineIn = (folder) => load(readFileSync(join(folder, BASELINE), "utf8"));
export const blocking = ({ findings }) =>
  findings.filter(({ level, verdict }) => level === "mandatory" && verdict !== "excepted");
