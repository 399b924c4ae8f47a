import { readFileSync } from "node:fs";
import { packageFile } from "../../lib/util/package-file";

export type Service = "signer" | "gpu-meter" | "gateway" | "ollama-adapter" | "key-maker" | "qdrant-keeper";

/** Returns the text of a program from services/, which the build has bundled into one file. */
export function readServiceBundle(service: Service): string {
  const file = packageFile("dist/services", `${service}.js`);
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new Error(`This copy of Plimsoll lacks ${file}. Run "npm run build" in it.`, { cause: error });
  }
}
