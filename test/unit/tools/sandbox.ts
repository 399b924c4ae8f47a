import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Gives each test a temporary folder, with a cache and a PATH of its own inside, both empty. */
export function useSandbox() {
  const original = process.env;
  let root = "";
  const path = (name: string) => join(root, name);

  beforeEach(() => {
    root = realpathSync(mkdtempSync(join(tmpdir(), "plimsoll-test-")));
    process.env = { PATH: path("bin"), PLIMSOLL_CACHE: path("cache"), PULUMI_HOME: path("pulumi-home") };
  });
  afterEach(() => {
    process.env = original;
    rmSync(root, { recursive: true, force: true });
  });

  function write(name: string, content: string | Buffer): string {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content, { mode: 0o755 });
    return path(name);
  }
  return { path, write, script: (name: string, body: string) => write(name, `#!/bin/sh\n${body}\n`) };
}
