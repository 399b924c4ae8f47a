import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, credentials } from "@grpc/grpc-js";
import { checkout } from "../checkout";
import { measureAll, describeTarget, type Candidate } from "./measure";
import { CUSTOM_RESOURCE_TYPE } from "../generate/schema";
import { folderOf } from "./preview";

const LAUNCHER = require.resolve("@pulumi/pulumi/cmd/run-plugin");

const EMPTY = `const schema = require("node:fs").readFileSync(${JSON.stringify(join(checkout, "plugin/schema.json"))}, "utf8");
require("@pulumi/pulumi").provider.main({ version: "1.0.0", schema }, process.argv.slice(2));
`;

const LIBRARY = `Object.assign(require("@pulumi/kubernetes").apiextensions.CustomResource, ${JSON.stringify(CUSTOM_RESOURCE_TYPE)});
module.exports = require("./dist/index.js");
`;

/** From Pulumi's launcher starting to the schema having arrived. Pulumi waits as long before the first component. */
export async function benchmarkPlugin(scratch: string): Promise<void> {
  const { ours } = await measureAll({
    ours: serving("the plugin", checkout),
    empty: serving("a plugin that only serves that schema", folderOf(scratch, "empty-plugin", { "index.js": EMPTY })),
    inferred: serving("the same library, with its schema inferred", withoutPlugin(scratch)),
  });
  describeTarget("start", ours.seconds, 1.5, " s");
}

/** The checkout, as Pulumi would serve it if package.json's `main` were the library. */
function withoutPlugin(scratch: string): string {
  const folder = join(scratch, "inferred");
  mkdirSync(folder);
  for (const name of readdirSync(checkout).filter((entry) => entry !== "package.json"))
    symlinkSync(join(checkout, name), join(folder, name));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "plimsoll", main: "library.js" }));
  writeFileSync(join(folder, "library.js"), LIBRARY);
  return folder;
}

function serving(name: string, folder: string): Candidate {
  return {
    name,
    runs: 7,
    async run() {
      const started = performance.now();
      // Nothing listens at the engine's address, and nothing asked here needs it.
      const plugin = spawn(process.execPath, [LAUNCHER, folder, "127.0.0.1:1"], {
        env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
        stdio: ["ignore", "pipe", "inherit"],
      });
      try {
        const [port] = (await once(plugin.stdout, "data")) as [Buffer];
        const schema = await schemaAt(Number(port));
        if (!schema.includes("plimsoll:index:PrivateAiStack")) throw new Error(`${name} served no whole schema.`);
        return { seconds: (performance.now() - started) / 1000 };
      } finally {
        plugin.kill();
      }
    },
  };
}

function schemaAt(port: number): Promise<string> {
  const client = new Client(`127.0.0.1:${port}`, credentials.createInsecure());
  return new Promise<string>((resolve, reject) => {
    const method = "/pulumirpc.ResourceProvider/GetSchema";
    client.makeUnaryRequest(
      method,
      () => Buffer.alloc(0),
      String,
      undefined,
      (error, schema = "") => (error ? reject(error) : resolve(schema)),
    );
  }).finally(() => client.close());
}
