import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { dump } from "js-yaml";

const made = [];
afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A repository of its own that holds these files. An object, or a list of them, is written as YAML. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "plimsoll-test-")));
  made.push(folder);
  write(folder, { ".git/HEAD": "", ...files });
  return folder;
}

export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isText = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isText ? content : toYaml(content));
  }
}

export const toYaml = (objects) =>
  [objects]
    .flat()
    .map((object) => dump(object, { skipInvalid: true }))
    .join("---\n");
