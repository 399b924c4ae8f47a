import { readFileSync } from "node:fs";
import { packageFile } from "./package-file";

export const VERSION = (JSON.parse(readFileSync(packageFile("package.json"), "utf8")) as { version: string }).version;
export const POLICY_PACK = packageFile("policy-pack");
