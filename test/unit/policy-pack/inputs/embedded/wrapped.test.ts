import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { dump } from "js-yaml";
import { UNKNOWN } from "../../../../../lib/util/field";
import { subjectsInText } from "../../../../../policy-pack/inputs/files/text-subjects";
import { RULES } from "../../../../../policy-pack/rules";
import { PrivilegeRecorder } from "../../../../../policy-pack/rules/tenancy/namespace-privilege/privileges";
import { binding, configMap, container, deployment, namespace, object, pod } from "../../support/objects";
import { pathsIn, replaced } from "../../support/paths";
import { assess } from "../../support/rule-table";

const OLD = { apiVersion: "policy/v1beta1", kind: "PodDisruptionBudget", metadata: { name: "a" } };
const HOST = deployment({ hostPID: true });
const LABEL = "pod-security.kubernetes.io/enforce";
const base64 = (content) => Buffer.from(content).toString("base64");
const custom = (type, spec) => object(...type.split(" "), { spec });

const template = (objects, parameters = []) => object("template.openshift.io/v1", "Template", { objects, parameters });
const crossplane = (manifest, more = {}) =>
  custom("kubernetes.crossplane.io/v1alpha2 Object", { forProvider: { manifest }, ...more });
const composition = (spec) => custom("apiextensions.crossplane.io/v1 Composition", spec);
const goTemplate = (text) => composition({ pipeline: [{ input: { kind: "GoTemplate", inline: { template: text } } }] });
const work = (...manifests) => custom("work.open-cluster-management.io/v1 ManifestWork", { workload: { manifests } });
const configurationPolicy = (spec) => custom("policy.open-cluster-management.io/v1 ConfigurationPolicy", spec);
const policy = (objectDefinition, complianceType = "musthave") =>
  custom("policy.open-cluster-management.io/v1 Policy", {
    remediationAction: "inform",
    "policy-templates": [
      { objectDefinition: configurationPolicy({ "object-templates": [{ complianceType, objectDefinition }] }) },
    ],
  });
const bundle = (...resources) => custom("fleet.cattle.io/v1alpha1 Bundle", { resources });
const kyverno = (rule) => custom("kyverno.io/v1 ClusterPolicy", { rules: [rule] });
const argo = (resource) => custom("argoproj.io/v1alpha1 Workflow", { templates: [{ resource }] });
const sensor = (k8s) => custom("argoproj.io/v1alpha1 Sensor", { triggers: [{ template: { k8s } }] });
const resourceSet = (fields) => object("v1", "Secret", { type: "addons.cluster.x-k8s.io/resource-set", ...fields });

/** Every finding but the advice that any ordinary pod gets. */
async function findingsOf(given, settings = {}) {
  const { findings } = await assess(RULES, given, settings);
  return findings
    .filter(({ verdict, level }) => verdict !== "fail" || level === "mandatory")
    .map(({ rule, verdict, path }) => `${rule} ${verdict} ${path}`);
}

const WRAPPERS = [
  ["objects[0]", (one) => template([one])],
  ["objects[0]", (one) => ({ ...template([one]), apiVersion: "v1" })],
  ["objects[0].items[0]", (one) => template([{ apiVersion: "v1", kind: "List", items: [one] }])],
  ["spec.forProvider.manifest", crossplane],
  [
    "spec.resources[0].base.spec.forProvider.manifest",
    (one) => composition({ resources: [{ base: crossplane(one) }] }),
  ],
  [
    "spec.pipeline[0].input.resources[0].base",
    (base) => composition({ pipeline: [{ input: { kind: "Resources", resources: [{ base }] } }] }),
  ],
  ["spec.pipeline[0].input.inline.template[0]", (one) => goTemplate(dump(one))],
  ['data["all.yaml"][0]', (one) => configMap({ "all.yaml": one })],
  ["data.all[0]", (one) => configMap({ all: JSON.stringify(one) })],
  ["data.all[0].data.inner[0]", (one) => configMap({ all: configMap({ inner: one }) })],
  ["data.all[0]", (one) => resourceSet({ data: { all: base64(dump(one)) } })],
  ["stringData.all[0]", (one) => resourceSet({ stringData: { all: dump(one) } })],
  ['data["all.yaml"][0]', (one) => object("v1", "Secret", { data: { "all.yaml": base64(dump(one)) } })],
  ["spec.workload.manifests[0]", work],
  ["spec.workload.manifests[0]", (one) => ({ ...work(one), apiVersion: "work.karmada.io/v1alpha1", kind: "Work" })],
  ["spec.policy-templates[0].objectDefinition.spec.object-templates[0].objectDefinition", policy],
  [
    "spec.object-templates-raw[0].objectDefinition",
    (objectDefinition) => configurationPolicy({ "object-templates-raw": dump([{ objectDefinition }]) }),
  ],
  ["spec.resources[0]", (one) => custom("hive.openshift.io/v1 SelectorSyncSet", { resources: [one] })],
  [
    "spec.resources[0].content[0]",
    (one) => bundle({ name: "a.yaml", encoding: "base64+gz", content: base64(gzipSync(dump(one))) }),
  ],
  ["spec.templates[0].resource.manifest[0]", (one) => argo({ action: "create", manifest: dump(one) })],
  ["spec.triggers[0].template.k8s.source.resource", (resource) => sensor({ source: { resource } })],
  [
    "spec.resourcetemplates[0]",
    (one) => custom("triggers.tekton.dev/v1beta1 TriggerTemplate", { resourcetemplates: [one] }),
  ],
  [
    "spec.resources[0].template",
    (one) => custom("kro.run/v1alpha1 ResourceGraphDefinition", { resources: [{ template: one }] }),
  ],
  ["spec.resources[0]", (one) => custom("fluxcd.controlplane.io/v1 ResourceSet", { resources: [one] })],
  ["spec.anything.objects[0]", (one) => custom("example.com/v1 Installer", { anything: { objects: [one] } })],
];

describe.each(WRAPPERS)("an object at %s", (path, wrap) => {
  test("is judged, and only once", async () => {
    expect(await findingsOf(wrap(OLD))).toEqual([`removed-api fail ${path}.apiVersion`]);
    expect(await findingsOf(wrap(HOST))).toEqual([`pod-security fail ${path}.spec.template.spec.hostPID`]);
    expect(await findingsOf(wrap(deployment()))).toEqual([]);
  });

  test("cannot excuse a pod outside it", async () => {
    const findings = await findingsOf([wrap(namespace({ [LABEL]: "privileged" })), HOST]);
    expect(findings).toContain("pod-security fail spec.template.spec.hostPID");
  });
});

test("each document in a text has its own path and line", async () => {
  const text = dump(configMap({ "all.yaml": [OLD, OLD].map((one) => dump(one)).join("---\n") }));
  const [subject] = subjectsInText(text, {});
  const lines = text.split("\n").flatMap((line, index) => (line.includes("policy/v1beta1") ? index + 1 : []));
  expect((await assess(RULES, { $subject: () => subject })).findings).toMatchObject([
    { path: 'data["all.yaml"][0].apiVersion', line: lines[0] },
    { path: 'data["all.yaml"][1].apiVersion', line: lines[1] },
  ]);
});

test("a rule of Kyverno's is judged by what it generates", async () => {
  const generate = ({ apiVersion, kind, spec }) =>
    kyverno({
      generate: { apiVersion, kind, name: "a", namespace: "{{request.object.metadata.name}}", data: { spec } },
    });
  expect(await findingsOf(generate(OLD))).toEqual(["removed-api fail spec.rules[0].generate.apiVersion"]);
  expect(await findingsOf(generate(HOST))).toEqual([
    "pod-security fail spec.rules[0].generate.data.spec.template.spec.hostPID",
  ]);
});

test("an unlisted wrapper's pods are judged beside a listed wrapper", async () => {
  const installer = custom("example.com/v1 Installer", { objects: [HOST] });
  expect(await findingsOf(work(installer, crossplane(deployment())))).toEqual([
    "pod-security fail spec.workload.manifests[0].spec.objects[0].spec.template.spec.hostPID",
  ]);
});

test("a base's mount of a system folder is writable unless it says otherwise", async () => {
  const containers = [container({ volumeMounts: [{ name: "etc", mountPath: "/host" }] })];
  const base = deployment({ containers, volumes: [{ name: "etc", hostPath: { path: "/usr/local" } }] });
  expect(await findingsOf(composition({ resources: [{ base }] }))).toContain(
    "host-path fail spec.resources[0].base.spec.template.spec.volumes[0].hostPath.path",
  );
});

test("no damage to a wrapper makes a reader throw", async () => {
  const generate = kyverno({ generate: { ...OLD, name: "a", data: HOST } });
  const step = { steps: [container({ volumeMounts: [{ name: "a" }] })], volumes: [{ hostPath: { path: "/" } }] };
  const junk = fc.constantFrom(UNKNOWN, [UNKNOWN], null, [null], [[]], {}, "", "{{x}}", "${X}", "[", 1, true);
  const damaged = fc
    .constantFrom(generate, custom("tekton.dev/v1 Task", step), ...WRAPPERS.map(([, wrap]) => wrap(OLD)))
    .chain((given) =>
      fc
        .tuple(
          fc.constantFrom(...pathsIn(given).filter(([key]) => key && key !== "apiVersion" && key !== "kind")),
          junk,
        )
        .map(([path, value]) => replaced(given, path, () => value)),
    );
  await fc.assert(
    fc.asyncProperty(damaged, async (given) => expect((await assess(RULES, given)).summary.objects).toBe(1)),
    { seed: 1876, numRuns: 1000 },
  );
});

test("a whole object is validated", async () => {
  const broken = deployment({}, { selector: { matchLabels: { app: "other" } } });
  expect(await findingsOf(work(broken))).toEqual([expect.stringMatching(/^invalid-object fail spec.workload/)]);
});

describe("a Template's parameters", () => {
  const given = deployment({ hostPID: "${{HOST}}" }, { replicas: "${{COUNT}}" });

  test.each([
    ["true", ["pod-security fail objects[0].spec.template.spec.hostPID"]],
    ["false", []],
  ])("take their default of %s", async (value, expected) => {
    const parameters = [
      { name: "HOST", value },
      { name: "COUNT", value: "2" },
    ];
    expect(await findingsOf(template([given], parameters))).toEqual(expected);
  });

  test("are unknown without one", async () => {
    const findings = await findingsOf(template([given], [{ name: "HOST", required: true }]));
    expect(findings).toContain("pod-security undetermined objects[0].spec.template.spec.hostPID");
    expect(findings.join()).not.toContain("fail");
  });

  test("do not hide a failure when they name the namespace", async () => {
    const elsewhere = { ...HOST, metadata: { name: "${NAME}", namespace: "${NAMESPACE}" } };
    expect(await findingsOf(template([elsewhere]))).toContain(
      "pod-security fail objects[0].spec.template.spec.hostPID",
    );
  });

  test("reach a DeploymentConfig that names no group", async () => {
    const config = { ...given, apiVersion: "v1", kind: "DeploymentConfig" };
    expect(
      await findingsOf(
        template(
          [config],
          [
            { name: "HOST", value: "true" },
            { name: "COUNT", value: "1" },
          ],
        ),
      ),
    ).toEqual(["pod-security fail objects[0].spec.template.spec.hostPID"]);
  });
});

const PATCH = object("apps/v1", "Deployment", { spec: { template: { spec: { containers: [{ name: "app" }] } } } });

test.each([
  ["what a policy forbids", policy(OLD, "mustnothave")],
  ["a pod that a policy forbids", policy(HOST, "mustnothave")],
  [
    "a pod that a policy only looks for",
    configurationPolicy({ remediationAction: "InformOnly", "object-templates": [{ objectDefinition: HOST }] }),
  ],
  ["a policy's pattern", kyverno({ validate: { pattern: HOST }, mutate: { targets: [OLD] } })],
  ["a patch in a policy", policy(PATCH)],
  ["a patch in a workflow", argo({ action: "patch", manifest: dump(PATCH) })],
  ["a JSON patch in a workflow", argo({ action: "patch", manifest: "- { op: remove, path: /spec/replicas }" })],
  ["an object that a workflow deletes", argo({ action: "delete", manifest: dump(HOST) })],
  ["an object that Crossplane observes", crossplane(HOST, { managementPolicies: ["Observe"] })],
  ["a base that patches complete", composition({ resources: [{ base: PATCH }] })],
  ["a patch in a ConfigMap", configMap({ "patch.yaml": PATCH })],
  ["a pod's template in a ConfigMap", configMap({ "pod.yaml": pod() })],
  ["an example in a ConfigMap", configMap({ _example: OLD, "help.md": `Apply this:\n\n${dump(OLD)}` })],
  ["a program's configuration", configMap({ "app.yaml": "client:\n  apiVersion: 1\n  metadata: { a: [b }" })],
  [
    "a reference",
    custom("example.com/v1 Scaler", { workload: { apiVersion: OLD.apiVersion, kind: OLD.kind, name: "a" } }),
  ],
  ["what an operator matches", custom("example.com/v1 Rule", { match: [OLD] })],
])("%s raises no alarm", async (_name, given) => {
  const findings = await findingsOf(given, { podSecurity: "restricted" });
  expect(
    findings.filter((finding) => !finding.startsWith("coverage") || !given.apiVersion.startsWith("example")),
  ).toEqual([]);
});

test.each([
  ["a function that was not run", composition({ pipeline: [{ functionRef: { name: "function-kcl" } }] })],
  ["a chart in a Bundle", bundle({ name: "chart/Chart.yaml", content: "name: a" })],
  ["a manifest from an artifact", argo({ manifestFrom: { artifact: { name: "a" } } })],
  ["a trigger's remote source", sensor({ source: { s3: {} } })],
  ["a damaged text", configMap({ all: `${dump(OLD)}spec: [` })],
  ["an encrypted text", resourceSet({ stringData: { all: "not a manifest" } })],
  ["an object with no type", work({ metadata: { name: "a" } })],
  ["a wrapped chart", work(custom("helm.crossplane.io/v1beta1 Release", {}))],
])("%s is not inspected", async (_name, given) => {
  expect((await assess(RULES, given)).summary).toMatchObject({ notInspected: 1, passed: 0 });
});

test.each([work(UNKNOWN), crossplane(UNKNOWN), resourceSet({ stringData: UNKNOWN })])(
  "an unknown part of a $kind does not pass",
  async (given) => {
    expect((await assess(RULES, given)).summary).toMatchObject({ undetermined: 1 });
  },
);

test("a template with logic is not inspected, and what stands between its actions is judged", async () => {
  expect(await findingsOf(goTemplate(`{{- range .items }}\n---\n${dump(OLD)}{{- end }}\n`))).toEqual([
    "coverage not-inspected spec.pipeline[0].input.inline.template",
    "removed-api fail spec.pipeline[0].input.inline.template[0].apiVersion",
  ]);
});

test.each([
  ["its ConfigMap was read", configMap({ "example-app.yaml": deployment() }), []],
  ["its ConfigMap is missing", configMap({ all: deployment() }, "other"), ["coverage not-inspected spec.resources[0]"]],
  [
    "an entry was not read",
    configMap({ all: deployment(), cni: "${CNI}" }),
    ["coverage not-inspected spec.resources[0]"],
  ],
])("a ClusterResourceSet is inspected unless something is unread: %s", async (_name, held, expected) => {
  const spec = { resources: [{ kind: "ConfigMap", name: "config" }] };
  const set = object("addons.cluster.x-k8s.io/v1beta2", "ClusterResourceSet", { spec }, { namespace: "kube-system" });
  expect(await findingsOf([set, held])).toEqual(expected);
  expect(await findingsOf([held, set])).toEqual(expected);
});

describe("rules that look across objects", () => {
  const open = namespace({ [LABEL]: "privileged" });
  const ofPods = async (given) => (await findingsOf(given)).filter((finding) => finding.startsWith("pod-security"));

  test("see the objects of one wrapper, and of wrappers with one destination", async () => {
    expect(await ofPods(work(open, HOST))).toEqual([]);
    expect(await ofPods([crossplane(open), crossplane(HOST)])).toEqual([]);
    expect(await ofPods([crossplane(open), crossplane(HOST, { providerConfigRef: { name: "other" } })])).toHaveLength(
      1,
    );
  });

  test("apply a cluster's namespaces only to what is created in that cluster", async () => {
    expect(await ofPods([template([HOST]), open])).toEqual([]);
    expect(await ofPods([work(HOST), open])).toHaveLength(1);
    expect(await ofPods([template([deployment()]), namespace({ [LABEL]: "restricted" })])).not.toEqual([]);
  });

  test("hold a pod that may go to another cluster to a restricted namespace of this one", async () => {
    const restricted = namespace({ [LABEL]: "restricted" });
    expect(await ofPods(crossplane(deployment()))).toEqual([]);
    expect(await ofPods([crossplane(deployment()), restricted])).not.toEqual([]);
    expect(await ofPods([restricted, work(deployment())])).not.toEqual([]);
    expect(await ofPods([restricted, work(open, HOST)])).toEqual([]);
  });

  test("do not match a wrapped budget with the cluster's own workloads", async () => {
    const spec = { minAvailable: 1, selector: { matchLabels: { app: "api" } } };
    const budget = object("policy/v1", "PodDisruptionBudget", { spec });
    expect(await findingsOf([work(budget), deployment()])).toEqual([]);
    expect(await findingsOf(work(budget, deployment()))).toEqual([expect.stringMatching(/^drain-blocker fail/)]);
  });

  test("keep wrapped privileges out of the baseline", async () => {
    const recorder = new PrivilegeRecorder();
    await assess([recorder], work(open, binding("ClusterRole/admin", ["User/eve"])));
    expect(recorder.privileges()).toEqual({ namespaces: {}, grants: {}, roles: {} });
  });
});

test.each([
  ["deep nesting", () => Array.from({ length: 12 }).reduce((inner) => work(inner), OLD)],
  ["repeated values", () => work(...Array(30).fill({ ...OLD, apiVersion: "a/v1", spec: Array(100_000).fill(1) }))],
  [
    "a parameter that expands",
    () =>
      template(
        [deployment({ containers: [container({ args: ["${A}".repeat(200)] })] })],
        [{ name: "A", value: "a".repeat(2 ** 20) }],
      ),
  ],
])("%s is refused", async (_name, make) => {
  const { findings } = await assess([], make());
  expect(findings).toMatchObject([{ verdict: "not-inspected", message: expect.stringContaining("limit") }]);
});
