import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** What global-setup.ts made for this run. */
export function fromSetup(name: "E2E_SCRATCH" | "E2E_CLUSTER"): string {
  const value = process.env[name];
  if (!value) throw new Error("The e2e set-up has not run. Use `npm run test:e2e -- FILE`.");
  return value;
}

/** A new folder outside the checkout, with these files in it. It is removed when the run ends. */
export function scratchFolder(files: Readonly<Record<string, string>> = {}): string {
  const folder = mkdtempSync(join(fromSetup("E2E_SCRATCH"), "folder-"));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Readonly<Record<string, string>>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}
