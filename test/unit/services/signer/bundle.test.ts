import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DefaultImage } from "../../../../lib/contracts/images/defaults";
import { checkout } from "../../../../tools/checkout";
import { run } from "../../../../tools/run";
import { folderWith } from "../../support/folder";

const read = (file: string) => readFileSync(join(checkout, file), "utf8");
const bundle = read("dist/services/signer.js");

/** Runs the bundle without node_modules, as its pod does. */
function runAlone(args: string[], settings = {}) {
  const cwd = folderWith({ "signer.js": bundle, "settings.json": JSON.stringify(settings) });
  return run(process.execPath, ["signer.js", ...args], { cwd, env: {} });
}

it("fits in the 1 MiB of a ConfigMap", () => {
  expect(Buffer.byteLength(bundle)).toBeLessThan(2 ** 20);
});

it("fits in the 256 KiB annotation to which kubectl apply copies a rendered ConfigMap", () => {
  expect(Buffer.byteLength(JSON.stringify(bundle))).toBeLessThan(2 ** 18 - 1024);
});

it("comes with the licences of what it holds", () => {
  expect(read("dist/services/signer.licenses.txt")).toMatch(/^prom-client \d[^]+Apache License/m);
});

it("has one default image in the component, the Dockerfile and the manual", () => {
  expect(read("services/signer/Dockerfile")).toContain(`ARG NODE_IMAGE=${DefaultImage.node}\n`);
  expect(read("docs/components/trust-domain.md")).toContain(`\`${DefaultImage.node}\``);
});

const FLAGS = ["--settings=settings.json", "--service-account=."];

it.each([
  [[], {}, "Usage: signer.js"],
  [FLAGS, { format: 0 }, "from another release of Plimsoll"],
  [FLAGS, { format: 1, domain: "example.com" }, "This program must run in a pod"],
])("logs why it cannot start with %j and %j", async (args, settings, message) => {
  const { exitCode, output } = await runAlone(args, settings);
  expect(JSON.parse(output)).toMatchObject({ event: "fatal", message: expect.stringContaining(message) });
  expect(exitCode).toBe(1);
});
