import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const isRecording = Boolean(process.env.RECORD_GOLDEN);

export const lines = (list: readonly string[]) => `${list.join("\n")}\n`;

/** Compares text with a file under test/golden/. `npm run record-golden` writes the file instead. */
export function expectGolden(path: string, text: string): void {
  const file = join(__dirname, "..", path);
  if (isRecording) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  expect(text).toBe(existsSync(file) ? readFileSync(file, "utf8") : "No such file: run `npm run record-golden`.");
}
