import { UNKNOWN } from "../../../../lib/util/field";
import { coverageGapsIn } from "../../../../policy-pack/engine/recorded-findings";
import { subjectsInText } from "../../../../policy-pack/inputs/files/text-subjects";
import { RULES } from "../../../../policy-pack/rules";
import { DIGEST, namespace, object } from "../support/objects";
import { assess } from "../support/rule-table";

const STRICTEST = { profile: "regulated", podSecurity: "restricted" };
const image = `registry.example.com/build@${DIGEST}`;
const privileged = { name: "build", image, securityContext: { privileged: true } };
const custom = (type, spec) => object(...type.split(" "), { spec });
const workflow = (spec, kind = "Workflow") => custom(`argoproj.io/v1alpha1 ${kind}`, spec);
const step = (template) => workflow({ templates: [{ name: "build", ...template }] });
const tekton = (kind, spec) => custom(`tekton.dev/v1 ${kind}`, spec);
const findingsOf = async (given, settings = STRICTEST) =>
  (await assess(RULES, given, settings)).findings.map(({ rule, verdict, path }) => `${rule} ${verdict} ${path}`);
const inText = (text) => [...subjectsInText(text, {})].map((subject) => ({ $subject: () => subject }));

test("workflows, tasks and collectors are judged, at the lines that the user wrote", async () => {
  const text = `apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: { name: build }
spec:
  volumes: [{ name: root, hostPath: { path: / } }]
  templates: [{ name: build, container: { image: "docker:dind", securityContext: { privileged: true } } }]
---
apiVersion: tekton.dev/v1
kind: Task
metadata: { name: build }
spec:
  volumes: [{ name: sock, hostPath: { path: /run/containerd/containerd.sock } }]
  steps: [{ name: build, image: "docker:dind", securityContext: { privileged: true } }]
---
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: { name: agent }
spec:
  mode: daemonset
  hostNetwork: true
  securityContext: { privileged: true }
  volumes: [{ name: root, hostPath: { path: / } }]
`;
  const { findings } = await assess(RULES, inText(text));
  const blocking = findings.filter(({ level }) => level === "mandatory");
  expect(blocking.map(({ line, rule }) => `${line} ${rule}`)).toEqual([
    ...["5 host-path", "5 pod-security", "6 pod-security"],
    ...["12 host-path", "12 pod-security", "13 pod-security"],
    ...["22 host-path", "20 pod-security", "22 pod-security", "21 pod-security"],
  ]);
  expect(blocking.slice(-4).filter(({ fix }) => /remove/i.test(fix))).toEqual([]);
});

test.each([
  ["spec.templates[0].container", step({ container: privileged })],
  ["spec.templates[0].script", step({ script: privileged })],
  ["spec.templates[0].containerSet.containers[0]", step({ containerSet: { containers: [privileged] } })],
  ["spec.templates[0].sidecars[0]", step({ sidecars: [privileged] })],
  ["spec.templates[0].initContainers[0]", step({ initContainers: [privileged] })],
  ["spec.templates[0].steps[0][0].inline.container", step({ steps: [[{ inline: { container: privileged } }]] })],
  ["spec.templateDefaults.container", workflow({ templateDefaults: { container: privileged } })],
  ["spec.templates[0].container", workflow({ templates: [{ container: privileged }] }, "ClusterWorkflowTemplate")],
  [
    "spec.workflowSpec.templates[0].script",
    workflow({ workflowSpec: { templates: [{ script: privileged }] } }, "CronWorkflow"),
  ],
  ["spec.podSpecPatch.containers[0]", workflow({ podSpecPatch: JSON.stringify({ containers: [privileged] }) })],
  [
    "spec.templates[0].podSpecPatch.containers[0]",
    step({ podSpecPatch: "containers:\n- name: {{inputs.parameters.name}}\n  securityContext: { privileged: true }" }),
  ],
  ["spec.template.container", workflow({ template: { container: privileged } }, "EventSource")],
  ["spec.stepTemplate", tekton("Task", { stepTemplate: { securityContext: { privileged: true } } })],
  ["spec.sidecars[0]", tekton("Task", { sidecars: [privileged] })],
  ["spec", tekton("StepAction", privileged)],
  ["spec.finally[0].taskSpec.steps[0]", tekton("Pipeline", { finally: [{ taskSpec: { steps: [privileged] } }] })],
  ["spec.driver", custom("sparkoperator.k8s.io/v1beta2 SparkApplication", { image, driver: privileged })],
  [
    "spec.override.nodeAgent.containers.agent",
    custom("example.com/v1 MonitoringAgent", { override: { nodeAgent: { containers: { agent: privileged } } } }),
  ],
  [
    "spec.additionalContainers[0]",
    custom("opentelemetry.io/v1beta1 OpenTelemetryCollector", { additionalContainers: [privileged] }),
  ],
  ["spec.thanos", custom("monitoring.coreos.com/v1 Prometheus", { containers: [{ name: "a" }], thanos: privileged })],
])("a privileged container at %s is the only finding", async (path, given) => {
  expect(await findingsOf(given)).toEqual([`pod-security fail ${path}.securityContext.privileged`]);
});

const fluentBit = (spec) => custom("fluentbit.fluent.io/v1alpha2 FluentBit", spec);

test.each([
  ["spec.hostNetwork", workflow({ hostNetwork: true })],
  ["spec.podSpecPatch.hostPID", workflow({ podSpecPatch: "hostPID: true" })],
  ["spec.podTemplate.hostNetwork", tekton("TaskRun", { podTemplate: { hostNetwork: true } })],
  [
    "spec.taskRunTemplate.podTemplate.securityContext.runAsUser",
    tekton("PipelineRun", { taskRunTemplate: { podTemplate: { securityContext: { runAsUser: 0 } } } }),
  ],
  ["spec.securityContext.sysctls[0].name", fluentBit({ securityContext: { sysctls: [{ name: "kernel.msgmax" }] } })],
  ["spec.podSecurityContext.runAsUser", fluentBit({ podSecurityContext: { runAsUser: 0 } })],
  ["spec.containerSecurityContext.privileged", fluentBit({ containerSecurityContext: { privileged: true } })],
  ["spec.ports[0].hostPort", fluentBit({ ports: [{ hostPort: 2020 }] })],
  ["spec.extraVolumes[0].nfs", fluentBit({ extraVolumes: [{ name: "data", nfs: { server: "a" } }] })],
  [
    "spec.network.hostNetworking",
    custom("scylla.scylladb.com/v1 ScyllaCluster", { network: { hostNetworking: true } }),
  ],
])("%s is the only finding", async (path, given) => {
  expect(await findingsOf(given)).toEqual([`pod-security fail ${path}`]);
});

test("a hostPath outside a list of volumes is judged", async () => {
  expect(await findingsOf(fluentBit({ positionDB: { hostPath: { path: "/var/lib/fluent-bit" } } }))).toEqual([
    "host-path fail spec.positionDB.hostPath.path",
    "pod-security fail spec.positionDB.hostPath",
  ]);
});

test.each([
  [{}, 1],
  [{ readOnly: true }, 0],
])(
  "a step's mount %j of a system folder gives %d findings that block in a privileged namespace",
  async (mount, count) => {
    const given = workflow({
      volumes: [{ name: "etc", hostPath: { path: "/usr/local" } }],
      templates: [{ container: { image, volumeMounts: [{ name: "etc", mountPath: "/host", ...mount }] } }],
    });
    const { findings } = await assess(RULES, [
      given,
      namespace({ "pod-security.kubernetes.io/enforce": "privileged" }),
    ]);
    expect(findings.filter(({ kind, level }) => kind === "Workflow" && level === "mandatory")).toHaveLength(count);
  },
);

const REGISTRIES = { ...STRICTEST, images: { registries: ["registry.example.com"], signatures: [] } };

test.each([
  ["spec.image", custom("monitoring.coreos.com/v1 Prometheus", { image: `quay.io/prometheus@${DIGEST}` })],
  ["spec.imageName", custom("postgresql.cnpg.io/v1 Cluster", { imageName: `ghcr.io/postgresql@${DIGEST}` })],
  ["spec.steps[0].image", tekton("Task", { steps: [{ image: "alpine" }] })],
])("the image at %s must come from an approved registry", async (path, given) => {
  expect(await findingsOf(given, REGISTRIES)).toContain(`image-registry fail ${path}`);
});

test.each([
  ["what an operator fills in", step({ container: { image }, containerSet: { containers: [{ name: "a", image }] } })],
  ["a machine's image", custom("infrastructure.example.com/v1 Machine", { image: "ubuntu-24.04" })],
  ["a repository to watch", custom("image.toolkit.fluxcd.io/v1 ImageRepository", { image: "ghcr.io/a/b:1" })],
  ["an image's name in parts", fluentBit({ repository: "registry.example.com", image: "driver", env: [] })],
  ["a virtual machine's disks", custom("kubevirt.io/v1 VirtualMachine", { volumes: [{ name: "a", dataVolume: {} }] })],
  ["a cloud's container", custom("ecs.services.k8s.aws/v1alpha1 TaskDefinition", { main: { image: "nginx:1" } })],
  [
    "a policy's pattern",
    custom("kyverno.io/v1 ClusterPolicy", { rules: [{ pattern: { hostPID: true, privileged } }] }),
  ],
  ["a parameter", tekton("PipelineRun", { params: [{ name: "a", value: { image: "nginx:1" } }] })],
])("%s causes no finding", async (_name, given) => {
  expect(await findingsOf(given, REGISTRIES)).toEqual([]);
});

test.each([
  ["spec.steps[0].image", tekton("Task", { steps: [{ image: "$(params.image)" }] })],
  ["spec.templates[0].container.image", step({ container: { image: "{{inputs.parameters.image}}" } })],
  ["spec.steps", tekton("Task", { steps: UNKNOWN })],
  ["spec.volumes", tekton("Task", { volumes: UNKNOWN })],
  ["spec.hostNetwork", workflow({ hostNetwork: UNKNOWN })],
  ["spec.podSpecPatch", workflow({ podSpecPatch: UNKNOWN })],
])("a parameter or an unknown value at %s is undetermined", async (path, given) => {
  const { findings } = await assess(RULES, given, REGISTRIES);
  expect(new Set(findings.map((finding) => `${finding.verdict} ${finding.path}`))).toEqual(
    new Set([`undetermined ${path}`]),
  );
});

test("a baseline can record a task with parameters", async () => {
  const task = tekton("Task", {
    steps: [{ image: "$(params.image)", volumeMounts: [{ name: "a" }] }],
    volumes: [{ name: "a", hostPath: { path: "$(params.folder)" } }],
  });
  for (const given of [task, inText(JSON.stringify(task))]) {
    const { findings } = await assess(RULES, given, STRICTEST);
    expect(findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(["pod-security", "image-digest"]));
    expect(coverageGapsIn(findings, true)).toEqual([]);
  }
});

test("the rest of a resource whose pod fields were read is still searched", async () => {
  expect(await findingsOf(fluentBit({ image, chart: "redis", version: "1.0.0" }))).toEqual([
    "coverage not-inspected spec.chart",
  ]);
});
