import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { toolchain } from "../../../tools/toolchain";
import { cluster, program, pulumiProject, scratchFolder } from "../../support";
import { pulumiPrograms } from "../../support/programs";
import { definition, versionWith } from "../../unit/policy-pack/support/definitions";
import { check as checkIn } from "./helpers";

let bin: string;
beforeAll(async () => {
  bin = await toolchain(["helm", "kustomize"]);
});

const check = (files, args, env = {}) =>
  checkIn(scratchFolder(files), args, { PATH: bin, HOME: scratchFolder(), ...env });

/** A folder for PATH that holds one program and no other. */
function folderWith(name, path) {
  const folder = scratchFolder();
  symlinkSync(path, join(folder, name));
  return folder;
}

/** A pod that `host-path` blocks if its path is `/`. */
const pod = (name, path, metadata = "") => `
apiVersion: v1
kind: Pod
metadata: { name: "${name}", ${metadata} }
spec:
  containers: [{ name: app, image: example.com/app }]
  volumes: [{ name: host, hostPath: { path: "${path}" } }]
`;
const configMap = (name) => `{ apiVersion: v1, kind: ConfigMap, metadata: { name: "${name}" } }\n`;
const JOB_POD = { restartPolicy: "Never", containers: [{ name: "app", image: "example.com/app" }] };
const CRON_SPEC = { schedule: "@daily", jobTemplate: { spec: { template: { spec: JOB_POD } } } };
const cronJob = (name, apiVersion = "batch/v1beta1") =>
  `apiVersion: ${apiVersion}\nkind: CronJob\nmetadata: { name: ${name} }\nspec: ${JSON.stringify(CRON_SPEC)}\n`;

function chart(folder, files, fields = "") {
  const all = { "Chart.yaml": `apiVersion: v2\nname: ${folder.split("/").pop()}\nversion: 1.0.0\n${fields}`, ...files };
  return Object.fromEntries(Object.entries<string>(all).map(([name, text]) => [`${folder}/${name}`, text]));
}

/** Harmless until it is given a `path`. */
const AGENT = chart("agent", {
  "values.yaml": "path: ''\n",
  "templates/settings.yaml": configMap("{{ .Release.Name }}"),
  "templates/strict.yaml": '{{ if .Values.strict }}{{ $_ := required "Give a path." .Values.path }}{{ end }}',
  "templates/pod.yaml": `{{ if .Values.path }}${pod("{{ .Release.Namespace }}-agent", "{{ .Values.path }}")}{{ end }}`,
});

describe("plimsoll check on a chart", () => {
  test("applies values in order and the namespace, and names the template", async () => {
    const files = { ...AGENT, "off.yaml": "path: ''", "on,eu.yaml": "path: /" };
    const on = await check(files, ["agent", "-f", "off.yaml", "-f", "on,eu.yaml", "-n", "risk"]);
    expect(on.exitCode).toBe(1);
    expect(on.of("host-path")).toMatchObject([
      { file: "agent/templates/pod.yaml", namespace: "risk", name: "risk-agent", level: "mandatory" },
    ]);
    expect(await check(files, ["agent", "-f", "on,eu.yaml", "-f", "off.yaml"])).toMatchObject({
      exitCode: 0,
      summary: { objects: 1, passed: 1 },
    });
  });

  test("takes no namespace from the user's Helm settings", async () => {
    const result = await check({ ...AGENT, "on.yaml": "path: /" }, ["agent", "-f", "on.yaml"], {
      HELM_NAMESPACE: "mine",
    });
    expect(result.of("host-path")).toMatchObject([{ namespace: "default", name: "default-agent" }]);
  });

  test("checks hooks, crds/ and subcharts, but not tests", async () => {
    const files = {
      ...chart("app", {
        "crds/old.yaml": `${configMap("first")}---\napiVersion: apiextensions.k8s.io/v1beta1\nkind: CustomResourceDefinition\nmetadata: { name: old }\n`,
        "templates/hook.yaml": pod("hook", "/", "annotations: { helm.sh/hook: pre-install }"),
        "templates/test.yaml": pod("test", "/", "annotations: { helm.sh/hook: test }"),
        "templates/NOTES.txt": "Installed {{ .Release.Name }}.",
      }),
      ...chart("app/charts/jobs", { "templates/nightly.yaml": cronJob("nightly") }),
    };
    const result = await check(files, ["app"]);
    expect(result.of("host-path")).toMatchObject([{ file: "app/templates/hook.yaml" }]);
    expect(
      result
        .of("removed-api")
        .map(({ file }) => file)
        .sort(),
    ).toEqual(["app/charts/jobs/templates/nightly.yaml", "app/crds/old.yaml"]);
    expect(result).toMatchObject({ exitCode: 1, summary: { objects: 4 } });
  });

  describe.each([
    ["a version", 'semverCompare "<1.32-0" .Capabilities.KubeVersion.GitVersion'],
    ["a kind", '.Capabilities.APIVersions.Has "flowcontrol.apiserver.k8s.io/v1beta3/FlowSchema"'],
    ["an API that Helm itself still knows", '.Capabilities.APIVersions.Has "flowcontrol.apiserver.k8s.io/v1beta3"'],
  ])("that asks its cluster for %s", (_name, isOld) => {
    const files = chart("flows", {
      "crds/widget.yaml": JSON.stringify(definition([versionWith({ type: "object" })])),
      "templates/custom.yaml": "{ apiVersion: example.com/v1, kind: Widget, metadata: { name: custom } }",
      "templates/lookup.yaml": configMap('seen-{{ len (lookup "v1" "Secret" "default" "password") }}'),
      "templates/flow.yaml": `apiVersion: flowcontrol.apiserver.k8s.io/{{ if ${isOld} }}v1beta3{{ else }}v1{{ end }}\nkind: FlowSchema\nmetadata: { name: flow }\nspec: { priorityLevelConfiguration: { name: workload-low } }`,
    });

    test("picks the old API for an old target", async () => {
      expect((await check(files, ["flows", "--target=1.31"])).of("deprecated-api")).toHaveLength(1);
    });

    test("picks the new one for a new target, whatever cluster the user has", async () => {
      const result = await check(files, ["flows", "--target=1.37"], {
        KUBECONFIG: cluster.kubeconfig,
        HELM_KUBECONTEXT: "mine",
      });
      expect(result).toMatchObject({ exitCode: 0, summary: { objects: 4, passed: 3, customResources: 1 } });
    });
  });

  test("finds charts among plain files, and passes over a library", async () => {
    const files = {
      ...chart("charts/jobs", { "templates/job.yaml": cronJob("{{ .Chart.Name }}") }),
      ...chart("charts/common", { "templates/_helpers.tpl": "" }, "type: library"),
      "plain.yaml": cronJob("plain"),
    };
    const result = await check(files, []);
    expect(result.of("removed-api")).toMatchObject([
      { file: "charts/jobs/templates/job.yaml" },
      { file: "plain.yaml" },
    ]);
    expect(result).toMatchObject({ exitCode: 1, summary: { objects: 2 } });
  });

  test.each([
    ["a broken template", { "agent/templates/bad.yaml": "{{ .Values.a.b }}" }, [], {}, /templates\/bad\.yaml:1/],
    [
      "a missing dependency",
      chart("agent", {}, "dependencies: [{ name: db, version: 1.0.0 }]"),
      [],
      {},
      /missing in charts/,
    ],
    ["a chart that rules out the target", chart("agent", {}, 'kubeVersion: "<1.30"'), [], {}, /kubeVersion/],
    ["a missing values file", {}, ["-f", "absent.yaml"], {}, /absent\.yaml/],
    ["values on standard input", {}, ["-f", "-"], {}, /no such file/],
    ["a missing Helm", {}, [], { PATH: "/nowhere" }, /takes Helm, which is not on PATH\. Install it/],
  ])("is not clean with %s", async (_name, files, args, env, message) => {
    const result = await check({ ...AGENT, "plain.yaml": configMap("plain"), ...files }, [".", ...args], env);
    expect(result.stderr).toMatch(message);
    expect(result).toMatchObject({ exitCode: 2, summary: { passed: 1, notInspected: 1 } });
  });
});

describe("plimsoll check on kustomizations", () => {
  const upgrade = `[{ target: { kind: CronJob }, patch: '- { op: replace, path: /apiVersion, value: batch/v1 }' }]`;
  const files = {
    "base/kustomization.yaml": "resources: [job.yaml]",
    "base/job.yaml": cronJob("nightly"),
    "overlays/new/kustomization.yaml": `{ namespace: new, resources: [../../base], patches: ${upgrade} }`,
    "overlays/old/kustomization.yaml": "{ namespace: old, resources: [../../base] }",
  };

  test("checks what the patches make of it", async () => {
    expect(await check(files, ["overlays/new"])).toMatchObject({ exitCode: 0, summary: { objects: 1 } });
    expect((await check(files, ["base"])).of("removed-api")).toMatchObject([{ file: "base/kustomization.yaml" }]);
  });

  test("checks a base only through its overlays", async () => {
    const result = await check(files, ["."]);
    expect(result.of("removed-api")).toMatchObject([{ file: "overlays/old/kustomization.yaml", namespace: "old" }]);
    expect(result).toMatchObject({ exitCode: 1, summary: { objects: 2 } });
  });

  test("checks a base by its own plimsoll.yaml, though an overlay elsewhere builds on it", async () => {
    const result = await check(
      {
        ...files,
        "overlays/old/plimsoll.yaml": "profile: regulated",
        "overlays/new/kustomization.yaml": "{ namespace: new, resources: [../old] }",
      },
      ["."],
    );
    expect(
      result
        .of("removed-api")
        .map(({ file }) => file)
        .sort(),
    ).toEqual(["overlays/new/kustomization.yaml", "overlays/old/kustomization.yaml"]);
    expect(JSON.parse(result.stdout).sources).toContainEqual(
      expect.objectContaining({ value: "regulated", folder: "overlays/old" }),
    );
  });

  test("uses kubectl where there is no kustomize", async () => {
    const PATH = folderWith("kubectl", await program("kubectl"));
    expect((await check(files, ["overlays/old"], { PATH })).of("removed-api")).toHaveLength(1);
  });

  test.each([
    ["a missing file", { "a/kustomization.yaml": "resources: [absent.yaml]" }, {}, /absent\.yaml/],
    [
      "a cycle",
      { "a/kustomization.yaml": "resources: [../b]", "b/kustomization.yaml": "resources: [../a]" },
      {},
      /cycle/,
    ],
    ["no program", files, { PATH: "/nowhere" }, /takes kustomize or kubectl/],
  ])("is not clean with %s", async (_name, broken, env, message) => {
    const result = await check({ "plain.yaml": configMap("plain"), ...broken }, ["."], env);
    expect(result.stderr).toMatch(message);
    expect(result.exitCode).toBe(2);
  });
});

describe("under Pulumi", () => {
  let withoutHelm: string;
  beforeAll(async () => {
    withoutHelm = `${await toolchain(pulumiPrograms)}:${folderWith("node", process.execPath)}`;
  });

  const PRELUDE = `
    import * as k8s from "@pulumi/kubernetes";
    import * as pulumi from "@pulumi/pulumi";
    const { FileAsset, StringAsset } = pulumi.asset;
    /** The value, but unknown until a resource has been created. */
    const later = <T>(name: string, value: T) => new k8s.core.v1.ConfigMap(name).id.apply(() => value);
  `;
  const project = (source, { files = {}, config = {}, ...options } = {}) =>
    pulumiProject({
      files: { ...AGENT, "on.yaml": "path: /", "index.ts": PRELUDE + source, ...files },
      config: { "plimsoll:target": "1.37", ...config },
      env: { PATH: `${bin}:${withoutHelm}`, HOME: scratchFolder() },
      pack: true,
      cluster,
      ...options,
    });
  const mountsRoot = (namespace) =>
    `[host-path] Pod ${namespace}-agent spec.volumes[0].hostPath.path: This hostPath is the node's root`;

  test("a Release is rendered from its arguments, and no secret is shown", async () => {
    const stack = await project(
      `
      const { Release } = k8s.helm.v3;
      const secret = new pulumi.Config().requireSecret("password");
      new Release("a", { chart: "./agent", namespace: "by-value", values: { path: "/" } });
      new Release("b", { chart: "./agent", namespace: "by-file", valueYamlFiles: [new FileAsset("on.yaml")] });
      new Release("c", { chart: "./agent", namespace: "overridden", valueYamlFiles: [new FileAsset("on.yaml")], values: { path: "/srv" } });
      new Release("i", { chart: "./agent", postrender: "cat" });
      new Release("j", { chart: "./agent", valueYamlFiles: later("files", [new FileAsset("on.yaml")]) });
      new Release("d", { chart: "./old", skipCrds: true, disableWebhooks: true });
      new Release("e", { chart: "./leaky", values: { password: secret } });
      new Release("f", { chart: "./agent", namespace: "secret", values: { path: secret.apply((text) => "/etc/" + text) } });

      // With its configuration unknown, a provider leaves the arguments as they were written.
      const provider = new k8s.Provider("unknown", { namespace: later("provider", "default") });
      new Release("g", { chart: "./agent", namespace: "raw-file", valueYamlFiles: [new FileAsset("on.yaml")] }, { provider });
      new Release("h", { chart: "./agent", namespace: "raw-text", valueYamlFiles: [new StringAsset("path: /")] }, { provider });
      `,
      {
        secrets: { password: "hunter2hunter2" },
        files: {
          ...chart("leaky", { "templates/fail.yaml": "{{ fail (upper .Values.password) }}" }),
          ...chart("old", {
            "crds/old.yaml": cronJob("crd"),
            "templates/hook.yaml": cronJob("hook, annotations: { helm.sh/hook: pre-install }"),
          }),
        },
      },
    );
    const { output, exitCode } = await stack.preview();
    for (const namespace of ["by-value", "by-file", "raw-file", "raw-text"])
      expect(output).toContain(mountsRoot(namespace));
    for (const namespace of ["overridden", "secret"])
      expect(output).toContain(`Pod ${namespace}-agent spec.volumes[0].hostPath.path: A hostPath ties`);
    expect(output).not.toContain("[removed-api]");
    expect(output).toContain("Release e (not inspected): The chart refused its values");
    expect(output).toContain("Release i (not inspected): The release has a post-renderer");
    expect(output).toContain("Release j (not inspected): An argument of the release is not known yet.");
    expect(output).not.toMatch(/hunter2/i);
    expect(exitCode).not.toBe(0);
  });

  test("without Helm, a Release is not inspected, which blocks under regulated", async () => {
    const stack = await project(`new k8s.helm.v3.Release("agent", { chart: "./agent" });`, {
      env: { PATH: withoutHelm },
    });
    const message = expect.stringContaining("Release agent (not inspected): Helm is not on PATH");
    expect(await stack.preview()).toMatchObject({ exitCode: 0, output: message });
    await stack.setConfig({ "plimsoll:profile": "regulated" });
    const regulated = await stack.preview();
    expect(regulated.output).toEqual(message);
    expect(regulated.exitCode).not.toBe(0);
  });

  describe("a Release", () => {
    /** From 4.30 the provider passes on the null and unknown entries of `values`. Before that, it left them out. */
    let keepsEntries: boolean;
    beforeAll(async () => {
      const source = `new k8s.helm.v3.Release("agent", { chart: "./agent", values: { path: later("path", "/") } });`;
      const { steps } = JSON.parse((await (await project(source, { pack: false })).preview("--json")).stdout);
      keepsEntries = "path" in steps.find(({ urn }) => urn.endsWith("Release::agent")).newState.inputs.values;
    });

    const NOT_KNOWN = "(not inspected): An argument of the release is not known yet.";
    const NO_FILES = "previewed without its `valueYamlFiles` or `repositoryOpts` if they are not known yet";
    const NO_ENTRIES = "Providers before 4.30 also leave out unknown entries of `values`";
    test.each([
      ["a value", "one", `values: { path: later("one", "/") }`, NOT_KNOWN, NOT_KNOWN],
      ["all values", "all", `version: "1.0.0", values: later("all", { path: "/" })`, NOT_KNOWN, NOT_KNOWN],
      [
        "a value of a pinned chart",
        "pinned",
        `version: "1.0.0", values: { path: later("pinned", "/") }`,
        NOT_KNOWN,
        NO_ENTRIES,
      ],
      [
        "a required value of a pinned chart",
        "required",
        `version: "1.0.0", values: { strict: true, path: later("required", "/") }`,
        NOT_KNOWN,
        "(not inspected): The chart refused its values",
      ],
      [
        "the value files of a pinned chart",
        "files",
        `version: "1.0.0", valueYamlFiles: later("files", [new FileAsset("on.yaml")])`,
        NO_FILES,
        NO_FILES,
      ],
    ])(
      "with %s unknown at preview is checked before it is installed",
      async (_name, id, args, fromRelease430, before430) => {
        const stack = await project(
          `new k8s.helm.v3.Release("agent", { name: "late-${id}", chart: "./agent", ${args} });`,
          {
            config: { "plimsoll:profile": "regulated" },
          },
        );
        const { output, exitCode } = await stack.up();
        const [preview, update] = output.split("Updating (test)");
        expect(preview).toContain(keepsEntries ? fromRelease430 : before430);
        expect(update).toContain(mountsRoot("default"));
        expect(exitCode).not.toBe(0);
        expect(await cluster.get("secrets", `--selector=owner=helm,name=late-${id}`)).toMatchObject({ items: [] });
      },
    );

    test("is checked with a null value as the provider treats it, which from 4.30 removes the chart's default", async () => {
      const stack = await project(`new k8s.helm.v3.Release("agent", { chart: "./agent", values: { path: null } });`, {
        files: { "agent/values.yaml": "path: /" },
      });
      const { output, exitCode } = await stack.preview();
      expect(output).toContain(keepsEntries ? "1 passed, 0 failed" : mountsRoot("default"));
      expect(exitCode === 0).toBe(keepsEntries);
    });
  });

  test("a harmless Release is installed", async () => {
    const stack = await project(`new k8s.helm.v3.Release("agent", { name: "harmless", chart: "./agent" });`);
    expect(await stack.up("--skip-preview")).toMatchObject({
      exitCode: 0,
      output: expect.stringContaining("1 passed"),
    });
    expect(await cluster.get("secrets", "--selector=owner=helm,name=harmless")).toMatchObject({ items: [{}] });
  });

  test("the children of a v4 Chart and of yaml.v2 are checked, and a chart with none is not inspected", async () => {
    const stack = await project(
      `
      new k8s.helm.v4.Chart("known", { chart: "./agent", values: { path: "/" } });
      new k8s.yaml.v2.ConfigFile("file", { file: "pod.yaml" });
      new k8s.helm.v4.Chart("unknown", { chart: "./agent", values: { path: later("chart", "/") } });
      `,
      { files: { "pod.yaml": pod("from-file", "/") } },
    );
    const { output, exitCode } = await stack.preview();
    expect(output).toMatch(/\[mandatory\] +host-path .*Pod: known:/);
    expect(output).toMatch(/\[mandatory\] +host-path .*Pod: file:/);
    expect(output.match(/Chart: \w+\)\n\s*.*\n?.*It has no children at preview/g)).toEqual([
      expect.stringContaining("unknown"),
    ]);
    expect(exitCode).not.toBe(0);
  });
});
