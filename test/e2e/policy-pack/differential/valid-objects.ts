import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";

const FOLDER = join(__dirname, "objects");

/** Objects of every common kind, which the API server of the default release accepts. */
export const VALID_OBJECTS = readdirSync(FOLDER).flatMap(
  (file) => loadAll(readFileSync(join(FOLDER, file), "utf8")) as { apiVersion: string; kind: string }[],
);
