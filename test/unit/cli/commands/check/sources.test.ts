import { folderWith } from "../../../support/folder";
import { check, flawless, plimsoll } from "../../support";

const files = { "strict.yml": { target: "1.36", profile: "regulated" }, "in/api.yaml": flawless() };
const env = { PLIMSOLL_CONFIG: "strict.yml" };
const inFile = { source: "file", name: "strict.yml" };

test("JSON and SARIF name each setting's source, and what it overrides", async () => {
  const [folder, args] = [folderWith(files), ["in", "--profile=default", "--cluster-version=1.35"]];
  const { sources } = await check(folder, args, { env });
  expect(sources).toEqual([
    { setting: "target", value: "1.36", ...inFile },
    {
      setting: "profile",
      value: "default",
      source: "flag",
      name: "--profile",
      overrides: { value: "regulated", ...inFile },
    },
    { setting: "podSecurity", value: "baseline", source: "default" },
    { setting: "config", value: "strict.yml", source: "environment", name: "PLIMSOLL_CONFIG" },
    { setting: "cluster.version", value: "1.35", source: "flag", name: "--cluster-version" },
  ]);
  const { stdout } = await plimsoll(folder, ["check", ...args, "--format=sarif"], { env });
  expect(JSON.parse(stdout).runs[0].properties.sources).toEqual(sources);
});

test.each(["text", "markdown"])("so does %s", async (format) => {
  const args = ["check", "in", "--config=strict.yml", "--profile=default", "--format", format];
  const { stdout } = await plimsoll(folderWith(files), args);
  expect(stdout).toContain("target 1.36, from strict.yml\n");
  expect(stdout).toContain("profile default, from the flag --profile (overrides regulated, from strict.yml)\n");
  expect(stdout).toContain("podSecurity baseline, by default\n");
  expect(stdout).toContain("config strict.yml, from the flag --config\n");
});
