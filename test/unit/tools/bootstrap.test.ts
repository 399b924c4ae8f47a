import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../tools/checkout";
import { run } from "../../../tools/run";
import { useSandbox } from "./sandbox";

const sandbox = useSandbox();
const writeJson = (name: string, value: object) => sandbox.write(name, JSON.stringify(value));
const bootstrap = () => run(process.execPath, [join(checkout, "tools/bootstrap.js")], { cwd: sandbox.path(".") });
const npmCall = () => existsSync(sandbox.path("npm-call")) && readFileSync(sandbox.path("npm-call"), "utf8");

const zod = (version: string) => ({ "node_modules/zod": { version } });

beforeEach(() => {
  sandbox.script("bin/npm", 'echo "$@" > npm-call');
  writeJson("package.json", { engines: { node: ">=20.9" } });
  writeJson("package-lock.json", {
    packages: {
      "": { version: "1.0.0" },
      ...zod("4.1.0"),
      "node_modules/fsevents": { version: "2.0.0", optional: true },
    },
  });
  writeJson("node_modules/.package-lock.json", { packages: zod("4.1.0") });
  writeJson("node_modules/zod/package.json", {});
});

it("does nothing when all is installed but another platform's package", async () => {
  expect(await bootstrap()).toMatchObject({ exitCode: 0, output: "" });
  expect(npmCall()).toBe(false);
});

it.each([
  ["they are not installed yet", () => rmSync(sandbox.path("node_modules"), { recursive: true })],
  ["zod is missing", () => rmSync(sandbox.path("node_modules/zod"), { recursive: true })],
  [
    "zod is 4.0.0, and the lock file has 4.1.0",
    () => writeJson("node_modules/.package-lock.json", { packages: zod("4.0.0") }),
  ],
])("installs when %s", async (reason, arrange) => {
  arrange();
  expect(await bootstrap()).toMatchObject({ exitCode: 0, stderr: expect.stringContaining(reason) });
  expect(npmCall()).toMatch(/^ci --include=dev/);
});

it("fails when the install does", async () => {
  rmSync(sandbox.path("node_modules"), { recursive: true });
  sandbox.script("bin/npm", "exit 1");
  expect(await bootstrap()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("`npm ci` failed") });
});

it("refuses a Node.js that is too old", async () => {
  writeJson("package.json", { engines: { node: ">=100.1" } });
  expect(await bootstrap()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Install 100.1 or newer") });
});
