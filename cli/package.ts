import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const manifestFile = require.resolve("plimsoll/package.json");

export const PACKAGE_FOLDER = dirname(manifestFile);
export const VERSION = (JSON.parse(readFileSync(manifestFile, "utf8")) as { version: string }).version;
export const POLICY_PACK = join(PACKAGE_FOLDER, "policy-pack");
