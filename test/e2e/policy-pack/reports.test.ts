import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cluster, plimsollCommand, pulumiProject, run, scratchFolder } from "../../support";
import { check } from "./helpers";

// Pulumi itself hides the secrets of a stack's config in its output, and no others.
const PROGRAM = `const k8s = require("@pulumi/kubernetes");
const pulumi = require("@pulumi/pulumi");
const hidden = (what) => pulumi.secret(["hunter2", what].join("-"));
const spec = { hostPID: true, containers: [{ name: "app", image: "registry.example.com/app:1" }] };
new k8s.core.v1.Pod("named", { metadata: { name: hidden("name") }, spec });
new k8s.core.v1.Pod("placed", { metadata: hidden("namespace").apply((namespace) => ({ name: "placed", namespace })), spec });
const provider = new k8s.Provider("own", { namespace: hidden("default") });
new k8s.core.v1.Pod("defaulted", { metadata: { name: "defaulted" }, spec }, { provider });
new k8s.helm.v3.Release("charted", { chart: "./chart", values: { customer: hidden("Value") } });
`;
const TEMPLATE = `apiVersion: v1
kind: Pod
metadata: { name: "for-{{ .Values.customer | lower }}" }
spec: { hostPID: true, containers: [{ name: app, image: "registry.example.com/app:1" }] }
`;

let project;
beforeAll(async () => {
  project = await pulumiProject({
    files: {
      "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n",
      "index.js": PROGRAM,
      "plimsoll.yaml": 'target: "1.37"\nprofile: regulated\n',
      "chart/Chart.yaml": "apiVersion: v2\nname: chart\nversion: 1.0.0\n",
      "chart/templates/pod.yaml": TEMPLATE,
    },
    config: { "plimsoll:profile": "default", "plimsoll:target": "1.36" },
    programs: ["helm"],
    cluster,
  });
});

async function preview(env = {}) {
  const [sarif, summary] = ["findings.sarif", "summary.md"].map((name) => join(scratchFolder(), name));
  const flags = [`--config-file=${project.stack.settingsFile}`, `--sarif=${sarif}`, `--summary=${summary}`];
  const result = await run(process.execPath, [plimsollCommand, "preview", "--stack=test", "--format=json", ...flags], {
    cwd: project.folder,
    env: { ...project.stack.env, ...env },
  });
  const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
  return { ...result, sarif: read(sarif), summary: read(summary) };
}

describe("plimsoll preview", () => {
  let result;
  beforeAll(async () => (result = await preview()));

  test("reports objects whose names are secret, and prints none of those names", () => {
    const { exitCode, stdout, stderr, sarif, summary } = result;
    expect([stdout, stderr, sarif, summary].join("\n").match(/.*hunter2.*/gi)).toBeNull();
    const blocked = JSON.parse(stdout).findings.filter(({ rule }) => rule === "pod-security");
    expect(blocked.map(({ urn, namespace, name }) => [urn.split("::").at(-1), namespace, name]).sort()).toEqual([
      ["charted", "default", "[secret]"],
      ["defaulted", "[secret]", "defaulted"],
      ["named", "default", "[secret]"],
      ["placed", "[secret]", "[secret]"],
    ]);
    expect(sarif).toContain("Pod default/[secret] (named)");
    expect(exitCode).toBe(1);
  });

  test("credits stack config with what it overrides, in every report", () => {
    const { stdout, stderr, sarif, summary } = result;
    const overrides = { value: "regulated", source: "file", name: "plimsoll.yaml" };
    for (const { sources } of [JSON.parse(stdout), JSON.parse(sarif).runs[0].properties])
      expect(sources).toContainEqual({
        ...{ setting: "profile", value: "default", source: "stack-config", name: "plimsoll:profile" },
        overrides,
      });
    for (const text of [stderr, summary])
      expect(text).toContain("target 1.36, from stack config plimsoll:target (overrides 1.37, from plimsoll.yaml)");
  });

  test("has no verdict when the environment disables the pack", async () => {
    const file = join(scratchFolder({ "config.json": '{"resources":"disabled"}' }), "config.json");
    const { exitCode, sarif, stderr } = await preview({ PULUMI_OPTION_POLICY_PACK_CONFIG: file });
    expect([exitCode, sarif]).toEqual([2, undefined]);
    expect(stderr).toContain("PULUMI_OPTION_POLICY_PACK_CONFIG is set");
  });
});

test("plimsoll check credits a live cluster with its version", async () => {
  const folder = scratchFolder({ "plimsoll.yaml": 'cluster: { version: "1.35" }\n' });
  const { stdout } = await check(folder, [`--kubeconfig=${cluster.kubeconfig}`, "--namespace=default"], {});
  expect(JSON.parse(stdout).sources).toContainEqual({
    ...{ setting: "cluster.version", value: "1.37", source: "cluster", name: expect.any(String) },
    overrides: { value: "1.35", source: "file", name: "plimsoll.yaml" },
  });
});
