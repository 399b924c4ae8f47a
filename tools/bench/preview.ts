import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout, policyPack } from "../checkout";
import { LocalStack } from "../local-stack";
import { toolchain } from "../toolchain";
import { estate } from "./corpus";
import { measureAll, describeTarget, type Candidate } from "./measure";

const RESOURCES = 2000;

const PROGRAM = `const k8s = require("@pulumi/kubernetes");
require("./objects.json").forEach((object, index) => {
  const [version, group = "core"] = object.apiVersion.split("/").reverse();
  new k8s[group.split(".")[0]][version][object.kind](String(index), object);
});
`;

const EMPTY_PACK = `new (require("@pulumi/policy").PolicyPack)("empty", {
  policies: [{ name: "nothing", description: "Does nothing.", validateResource() {} }],
});
`;

export const PLAIN_JAVASCRIPT = "runtime: { name: nodejs, options: { typescript: false } }\n";

export async function benchmarkPreview(scratch: string): Promise<void> {
  const project = folderOf(scratch, "project", {
    "Pulumi.yaml": `name: bench\n${PLAIN_JAVASCRIPT}`,
    "plimsoll.yaml": 'target: "1.37"\n',
    "objects.json": JSON.stringify([...estate(RESOURCES)]),
    "index.js": PROGRAM,
  });
  const emptyPack = folderOf(scratch, "empty-pack", { "PulumiPolicy.yaml": PLAIN_JAVASCRIPT, "index.js": EMPTY_PACK });
  const stack = await LocalStack.open({
    project,
    home: join(scratch, "home"),
    bin: await toolchain(["pulumi", "pulumi-language-nodejs", "pulumi-resource-kubernetes"]),
    stack: "bench",
    destination: { renderTo: join(scratch, "rendered") },
    passphrase: "bench",
  });

  const under = (name: string, pack: string, expected: RegExp): Candidate => ({
    name,
    runs: 7,
    async run() {
      const started = performance.now();
      const { output } = await stack.operate(["preview", "--non-interactive", "--color=never", "--policy-pack", pack]);
      if (!expected.test(output))
        throw new Error(`The preview under ${name} did not finish. Its output ends:\n${output.slice(-2000)}`);
      return { seconds: (performance.now() - started) / 1000 };
    },
  });
  const { empty, full } = await measureAll({
    empty: under("a pack with one empty rule", emptyPack, new RegExp(`${RESOURCES + 1} to create`)),
    full: under("the full pack", policyPack, new RegExp(`${RESOURCES} objects seen`)),
  });
  describeTarget("time against the empty pack", full.seconds / empty.seconds, 1.1);
}

export function folderOf(scratch: string, name: string, files: Readonly<Record<string, string>>): string {
  const folder = join(scratch, name);
  mkdirSync(folder);
  symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"));
  const manifest = JSON.stringify({ name, version: "1.0.0" });
  for (const [file, text] of Object.entries({ ...files, "package.json": manifest }))
    writeFileSync(join(folder, file), text);
  return folder;
}
