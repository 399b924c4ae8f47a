import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The stock image that runs our services. They need nothing from it but `node` on PATH. */
export const NODE_IMAGE = "node:24.16.0-trixie-slim";

export type Service = "signer" | "gpu-meter" | "gateway" | "key-maker" | "qdrant-keeper";

/** A program from services/, as the build bundled it into one file. */
export function readServiceBundle(service: Service): string {
  const file = join(dirname(require.resolve("plimsoll/package.json")), "dist/services", `${service}.js`);
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new Error(`This copy of Plimsoll lacks ${file}. Run "npm run build" in it.`, { cause: error });
  }
}
