import { mkdirSync, symlinkSync } from "node:fs";
import { beside, onPath, pluginBuiltWith } from "../../../../tools/toolchain/installed";
import { useSandbox } from "../sandbox";

const sandbox = useSandbox();
const findTool = onPath("tool", ["--version"], "1.37.x");

it("passes over a program that is too old, too new or broken, for a later one on PATH", async () => {
  sandbox.script("old/tool", "echo Tool v1.36.9");
  sandbox.script("new/tool", "echo Tool v1.38.0");
  sandbox.script("broken/tool", "echo Tool v1.37.0; exit 1");
  process.env.PATH = ["old", "new", "broken", "right"].map(sandbox.path).join(":");
  expect(await findTool()).toBeUndefined();

  const right = sandbox.script("right/tool", "echo Tool v1.37.4-vendor.1");
  expect(await findTool()).toBe(right);
});

it("finds a companion beside where a linked program really is", async () => {
  mkdirSync(sandbox.path("bin"));
  symlinkSync(sandbox.script("cellar/tool", "echo 1.37.0"), sandbox.path("bin/tool"));
  const companion = sandbox.script("cellar/companion", "");
  expect(await beside(findTool, "companion")()).toBe(companion);
  expect(await beside(findTool, "absent")()).toBeUndefined();
});

describe("a plugin", () => {
  const findPlugin = pluginBuiltWith("provider", "k8s.io/api", ">=0.37");
  const binary = (api: string) =>
    `\0\npath\tprovider\ndep\tk8s.io/api\t${api}\ndep\tk8s.io/apimachinery\tv0.37.2\th1:b\n`;

  it("is passed over if it would drop new fields, for one among the user's plugins that would not", async () => {
    sandbox.write("bin/provider", binary("v0.36.3\th1:a"));
    expect(await findPlugin()).toBeUndefined();

    const recent = sandbox.write("pulumi-home/plugins/resource-v2/provider", binary("v0.37.0\th1:a"));
    expect(await findPlugin()).toBe(recent);
  });

  it("has the version of the module that replaced the listed one", async () => {
    sandbox.write("bin/provider", binary("v0.37.0\n=>\tk8s.io/api\tv0.33.0\th1:a"));
    expect(await findPlugin()).toBeUndefined();
  });

  it("is passed over if it does not say what it was built with", async () => {
    sandbox.script("bin/provider", "echo 9.0.0");
    expect(await findPlugin()).toBeUndefined();
  });
});
