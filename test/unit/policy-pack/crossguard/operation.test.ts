import { join } from "node:path";
import { readOperation } from "../../../../policy-pack/crossguard/operation";
import { findEngine } from "../../../../policy-pack/crossguard/processes";
import { findProjectFolder } from "../../../../policy-pack/crossguard/project-folder";
import { folderWith } from "../../support/folder";

const read = (folder, config = {}, env = {}) =>
  readOperation({ PULUMI_NODEJS_PROJECT: "risk", PULUMI_CONFIG: JSON.stringify(config), ...env }, () => folder);
const regulated = { target: "1.36", profile: "regulated", cluster: { version: "1.35", featureGates: { A: true } } };

describe("settings", () => {
  test("come from the project's file, with stack config on top", () => {
    const config = {
      "plimsoll:target": "1.37",
      "plimsoll:cluster": JSON.stringify({ version: "1.36", featureGates: { B: true }, imageMirror: "example.com" }),
    };
    expect(read(folderWith({ "plimsoll.yaml": regulated }), config).settings).toMatchObject({
      target: 37,
      profile: "regulated",
      cluster: { version: 36, featureGates: { A: true, B: true } },
    });
  });

  test("come from the file that stack config names, or else PLIMSOLL_CONFIG", () => {
    const folder = folderWith({
      "plimsoll.yaml": regulated,
      "a.yaml": { target: "1.34" },
      "b.yaml": { target: "1.35" },
    });
    expect(read(folder, { "plimsoll:config": "a.yaml" }, { PLIMSOLL_CONFIG: "b.yaml" }).settings.target).toBe(34);
    expect(read(undefined, {}, { PLIMSOLL_CONFIG: join(folder, "b.yaml") }).settings.target).toBe(35);
  });

  test("each name their source, and the value that they override", () => {
    const folder = folderWith({ "a.yaml": regulated });
    const config = { "plimsoll:profile": "default", "plimsoll:cluster": '{"featureGates":{"A":false}}' };
    const inFile = { source: "file", name: "a.yaml" };
    const inConfig = (key) => ({ source: "stack-config", name: `plimsoll:${key}` });
    expect(read(folder, config, { PLIMSOLL_CONFIG: "a.yaml" }).sources).toEqual([
      { setting: "target", value: "1.36", ...inFile },
      { setting: "profile", value: "default", ...inConfig("profile"), overrides: { value: "regulated", ...inFile } },
      { setting: "podSecurity", value: "baseline", source: "default" },
      { setting: "cluster.version", value: "1.35", ...inFile },
      {
        setting: "cluster.featureGates.A",
        value: "false",
        ...inConfig("cluster"),
        overrides: { value: "true", ...inFile },
      },
      { setting: "config", value: "a.yaml", source: "environment", name: "PLIMSOLL_CONFIG" },
    ]);
    expect(read(folder, { "plimsoll:config": "a.yaml" }).sources.at(-1)).toMatchObject(inConfig("config"));
  });

  test.each([
    [{}, /No target Kubernetes version is set.*pulumi config set plimsoll:target/],
    [{ "plimsoll:target": "1.3" }, /put it in quotes/],
    [{ "plimsoll:target": "1.37", "plimsoll:config": "gone.yaml" }, /Cannot read .*gone\.yaml/],
    [{ "plimsoll:target": "1.37", "plimsoll:profil": "regulated" }, /Did you mean plimsoll:profile/],
    [{ "plimsoll:target": "1.37", "plimsoll:profile": "strict" }, /plimsoll:profile: "strict" is not allowed/],
    [{ "plimsoll:target": "1.37", "plimsoll:cluster": "1.36" }, /plimsoll:cluster: It must be a map/],
  ])("are refused for %j", (config, message) => {
    expect(() => read(folderWith(), config)).toThrow(message);
  });

  test("are refused when the project cannot be found, even with a target", () => {
    expect(() => read(undefined, { "plimsoll:target": "1.37" })).toThrow(/Cannot tell where the project "risk" is/);
  });
});

test("the engine is the nearest pulumi above the pack, and not its language host", () => {
  const above = ["pulumi-language", "pulumi", "bash", "pulumi"].map((command, at) => ({ command, id: String(at) }));
  expect([findEngine(above), findEngine(above.slice(0, 1))]).toEqual(["1", undefined]);
});

describe("the project's folder", () => {
  const folder = folderWith({
    "a/Pulumi.yaml": "name: risk",
    "a/src/.keep": "",
    "b/Pulumi.yaml": "name: risk",
    "a/other/Pulumi.yaml": "name: other",
  });
  const at = (...paths) => paths.map((path) => join(folder, path));

  test.each([
    ["the engine's, over the shell's", ["a/src"], ["b"], "a"],
    ["the first of that name among the processes above", ["a/other", "b"], [], "b"],
    ["the one that the fallback folders agree on", [], ["a/src", "a"], "a"],
    ["undetermined when they disagree", [], ["a", "b"], undefined],
    ["never a project of another name", ["a/other"], ["a/other"], undefined],
  ])("is %s", (_what, engine, weaker, expected) => {
    expect(findProjectFolder("risk", at(...engine), at(...weaker))).toBe(expected && join(folder, expected));
  });
});
