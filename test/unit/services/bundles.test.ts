import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DefaultImage } from "../../../lib/contracts/images/defaults";
import { checkout } from "../../../tools/checkout";
import { run } from "../../../tools/run";
import { folderWith } from "../support/folder";

const read = (file: string) => readFileSync(join(checkout, file), "utf8");

/** Runs the bundle without node_modules, as its pod does. */
async function exitOf(service: string, args: string[], env = {}) {
  const cwd = folderWith({ "main.js": read(`dist/services/${service}.js`) });
  const { exitCode, output } = await run(process.execPath, ["main.js", ...args], { cwd, env });
  return [exitCode, JSON.parse(output).message];
}

describe.each(["gateway", "gpu-meter", "key-maker", "ollama-adapter", "qdrant-keeper"])("%s", (service) => {
  it("fits in a ConfigMap, and in the 256 KiB annotation to which kubectl apply copies one", () => {
    expect(Buffer.byteLength(JSON.stringify(read(`dist/services/${service}.js`)))).toBeLessThan(2 ** 18 - 1024);
  });

  it("runs without node_modules, and prints its usage", async () => {
    expect(await exitOf(service, [])).toEqual([1, expect.stringContaining(`Usage: ${service}.js`)]);
  });
});

it.each(["gateway", "gpu-meter", "key-maker", "qdrant-keeper", "signer"])("%s has no kubeconfig code", (service) => {
  expect(read(`dist/services/${service}.js`)).not.toMatch(/client-node|loadFromFile/);
});

it.each(["", " ".repeat(40), "short"])("no Qdrant starts with the key %j", async (key) => {
  expect(await exitOf("qdrant-keeper", ["join", "--ordinal=0"], { PLIMSOLL_KEY: key })).toEqual([
    1,
    expect.stringContaining("at least 32 characters"),
  ]);
});

it("the gateway's Dockerfile has the components' default image", () => {
  expect(read("services/gateway/Dockerfile")).toContain(`ARG NODE_IMAGE=${DefaultImage.node}\n`);
});
