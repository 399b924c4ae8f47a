import { readFileSync } from "node:fs";
import { dirname } from "node:path";

const manifestFile = require.resolve("plimsoll/package.json");

export const PACKAGE_FOLDER = dirname(manifestFile);
export const VERSION = (JSON.parse(readFileSync(manifestFile, "utf8")) as { version: string }).version;
