import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** Values hold secrets, so they go in files in a private folder, and not on the command line. */
export function writeValueFiles(values: readonly (object | string)[], scratch: string): string[] {
  return values.map((content, index) => {
    const file = join(scratch, `values-${index}.yaml`);
    writeFileSync(file, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
    return file;
  });
}
