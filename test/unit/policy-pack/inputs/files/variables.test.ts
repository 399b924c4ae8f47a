import { VALUE } from "../../../../../policy-pack/engine/finding";
import { coverageGapsIn, recordFindings } from "../../../../../policy-pack/engine/recorded-findings";
import { defaultSettings } from "../../../../../policy-pack/engine/settings";
import { subjectsInText } from "../../../../../policy-pack/inputs/files/text-subjects";
import { DIGEST } from "../../support/objects";
import { assessText } from "../../support/text";

const IMAGE = `registry.example.com/api@${DIGEST}`;
const CLEAN = `apiVersion: apps/v1
kind: Deployment
metadata: { name: api, namespace: shop }
spec:
  replicas: 2
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      hostUsers: false
      containers:
        - name: app
          image: ${IMAGE}
          args: [serve]
          resources: { requests: { cpu: 1, memory: 1Gi } }
          securityContext:
            privileged: false
`;
const PRIVILEGED = CLEAN.replace("privileged: false", "privileged: true");
const CONTAINER = "spec.template.spec.containers[0]";
const failures = ({ findings }) => findings.filter(({ verdict }) => verdict === "fail").map(({ rule }) => rule);

test("the clean file has no finding", async () => {
  expect(await assessText(CLEAN)).toMatchObject({ findings: [], summary: { passed: 1 } });
});

describe.each([
  ["a file", {}],
  ["rendered text", { isRendered: true }],
])("in %s", (_name, origin) => {
  test.each(["${TAG}", "${TAG:=1.0}", "${TAG:-${OTHER}}", "$TAG", "$(Build.BuildId)", "${{ github.sha }}"])(
    "an image with %s is undetermined, and the rest is judged",
    async (variable) => {
      const result = await assessText(PRIVILEGED.replace(IMAGE, `registry.example.com/api:${variable}`), origin);
      expect(failures(result)).toEqual(["pod-security"]);
      expect(result.findings).toContainEqual(
        expect.objectContaining({ rule: "image-digest", verdict: "undetermined", path: `${CONTAINER}.image` }),
      );
      expect(JSON.stringify(result.findings)).not.toMatch(/pulumi/i);
    },
  );

  test("a removed API is reported beside a host that is a variable", async () => {
    const text = `apiVersion: networking.k8s.io/v1beta1
kind: Ingress
metadata: { name: api, namespace: shop }
spec: { rules: [{ host: "api.\${DOMAIN}" }] }`;
    expect(failures(await assessText(text, origin))).toEqual(["removed-api"]);
  });
});

test.each([
  ["a number", "replicas: 2", "replicas: ${REPLICAS}"],
  ["a name inside braces", "name: api,", "name: ${APP}-api,"],
  ["a namespace", "namespace: shop", "namespace: ${NAMESPACE}"],
  ["a container's name", "- name: app", "- name: ${APP}"],
  ["a label's value", /app: api/g, "app: ${APP}"],
  ["a label's key", /app: api/g, "${PREFIX}/app: api"],
  ["a quantity", "memory: 1Gi", "memory: ${MEMORY}Mi"],
  ["a whole map", /resources: .*/, "resources: ${RESOURCES}"],
  ["an item of a list", "[serve]", "[serve, ${EXTRA}]"],
  ["a default with a colon", "replicas: 2", 'replicas: ${N:="a: b"}'],
  ["a key", "memory: 1Gi", 'memory: 1Gi, "${GPU}": 1'],
  ["an annotation's key", "namespace: shop", 'namespace: shop, annotations: { "${DOMAIN}/a": b }'],
  ["a line of its own", "      hostUsers", "      ${TOLERATIONS}\n      hostUsers"],
  ["braces", "replicas: 2", "replicas: {{ replicas | default(2) }}"],
  ["braces in a name", "name: api,", "name: api-{{cell}},"],
])("a variable as %s causes no failure, and hides none", async (_name, from, to) => {
  const clean = await assessText(CLEAN.replace(from, to));
  expect([clean.errors, failures(clean), clean.summary.objects]).toEqual([[], [], 1]);
  const text = PRIVILEGED.replace(from, to);
  expect((await assessText(text)).findings.filter(({ verdict }) => verdict === "fail")).toMatchObject([
    { rule: "pod-security", line: text.trimEnd().split("\n").length },
  ]);
});

test.each([
  ["a boolean", "privileged: false", "privileged: ${PRIVILEGED:=false}", "undetermined"],
  ["the only key of a map", "privileged: false", "${SETTING}: true", "undetermined"],
  ["one of several keys", "      hostUsers", "      ${MORE}\n      hostUsers", "notInspected"],
  ["a whole document", /$/, "---\n${MORE}\n", "notInspected"],
  ["the kind", "kind: Deployment", "kind: ${KIND:=Deployment}", "notInspected"],
])("a variable as %s does not pass, and blocks only under regulated", async (_name, from, to, count) => {
  const text = CLEAN.replace(from, to);
  expect(await assessText(text, { isNamed: true })).toMatchObject({ errors: [], summary: { [count]: 1, blocking: 0 } });
  expect((await assessText(text, {}, { profile: "regulated" })).summary.blocking).toBeGreaterThan(0);
});

test("a pod whose namespace is a variable may be in a privileged one that the input declares", async () => {
  const namespace = `apiVersion: v1
kind: Namespace
metadata: { name: agents, labels: { pod-security.kubernetes.io/enforce: privileged } }`;
  const { findings } = await assessText(`${PRIVILEGED.replace("shop", "${NAMESPACE}")}---\n${namespace}`);
  expect(new Set(findings.filter(({ rule }) => rule === "pod-security").map(({ verdict }) => verdict))).toEqual(
    new Set(["undetermined"]),
  );
});

test("an image whose tag is a variable is judged by its registry, and is undetermined only for its digest", async () => {
  const settings = { images: { registries: ["registry.example.com"], signatures: [] } };
  const verdictsFor = async (image) =>
    (await assessText(CLEAN.replace(IMAGE, image), {}, settings)).findings.map(
      ({ rule, verdict }) => `${rule} ${verdict}`,
    );
  expect(await verdictsFor("registry.example.com/api:${TAG}")).toEqual(["image-digest undetermined"]);
  expect(await verdictsFor("other.example.com/api:${TAG}")).toContain("image-registry fail");
  expect(await verdictsFor("registry.example.com:${PORT}/api:1")).toContain("image-registry undetermined");
});

test("a variable in a schedule makes the whole schedule unknown", () => {
  const text = 'apiVersion: batch/v1\nkind: CronJob\nspec: { schedule: "${MINUTE} * * * *" }';
  const [{ root }] = subjectsInText(text, {});
  expect(root.get("spec", "schedule").isUnknown).toBe(true);
});

describe("drain-blocker", () => {
  const SINGLE = CLEAN.replace("replicas: 2", "replicas: 1");
  const BUDGET = `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: api, namespace: shop }
spec: { minAvailable: 1, selector: { matchLabels: { app: api } } }
`;
  const OTHER = CLEAN.replace("shop", "${NAMESPACE}")
    .replace(/: api/g, ": ${APP}")
    .replace("replicas: 2", "replicas: ${N}");
  const AUTOSCALER = `apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: api, namespace: shop }
spec: { minReplicas: \${MIN}, maxReplicas: 4, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: api } }
`;

  test.each([
    ["blocks beside another workload's variables", [SINGLE, OTHER], "fail"],
    ["blocks though the workload's name is a variable", [SINGLE.replace("name: api", "name: ${APP}")], "fail"],
    ["cannot judge replicas that are a variable", [CLEAN.replace("replicas: 2", "replicas: ${N}")], "undetermined"],
    ["cannot judge an autoscaler's variable minimum", [SINGLE, AUTOSCALER], "undetermined"],
    ["cannot judge a budget that only a variable could match", [OTHER], "undetermined"],
  ])("%s", async (_name, texts, verdict) => {
    const { findings } = await assessText([BUDGET, ...texts].join("---\n"));
    expect(findings.filter(({ rule }) => rule === "drain-blocker")).toMatchObject([{ verdict }]);
  });
});

test.each([
  ["a route whose host is a variable", "ClusterIP", "advisory"],
  ["a load balancer whose address is a variable", "LoadBalancer", "mandatory"],
])("a model server behind %s is still reported", async (_name, type, level) => {
  const text = `${CLEAN.replace(IMAGE, "ollama/ollama:${TAG}")}---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop, annotations: { lbipam.cilium.io/ips: "\${ADDRESS}" } }
spec: { type: ${type}, selector: { app: api }, ports: [{ port: 11434 }] }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: api, namespace: shop }
spec: { hostnames: ["api.\${DOMAIN}"], rules: [{ backendRefs: [{ name: api }] }] }`;
  const { findings } = await assessText(text);
  expect(findings.filter(({ rule }) => rule === "inference-exposure")).toMatchObject([{ verdict: "fail", level }]);
});

const controlPlane = (spec) => `apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: { name: "\${CLUSTER_NAME}" }
spec:
  version: "\${KUBERNETES_VERSION}"
  kubeadmConfigSpec:
    ${spec}`;

test.each([
  ["a flag", "clusterConfiguration: { apiServer: { extraArgs: { cloud-provider: external } } }"],
  ["a command", 'preKubeadmCommands: ["kube-apiserver --bind-address=${IP} --cloud-provider=external"]'],
])("%s that is literal is judged, on an object that is shown by its variable name", async (_name, spec) => {
  const { findings } = await assessText(controlPlane(spec), {}, { target: 33 });
  expect(findings.filter(({ verdict }) => verdict === "fail")).toMatchObject([
    { rule: "removed-flag", name: "${CLUSTER_NAME}" },
  ]);
});

test.each([
  ["a flag's value", 'preKubeadmCommands: ["kubelet --anonymous-auth=${ANONYMOUS}"]'],
  [
    "a value in an embedded file",
    'files: [{ path: /etc/kubernetes/kubelet.conf.d/a.conf, content: "kind: KubeletConfiguration\\nreadOnlyPort: ${PORT}" }]',
  ],
])("%s that is a variable is undetermined", async (_name, spec) => {
  const { findings } = await assessText(controlPlane(spec));
  expect(findings.filter(({ rule }) => rule === "kubelet-hardening")).toMatchObject([{ verdict: "undetermined" }]);
});

test.each([
  ["a script", CLEAN.replace("[serve]", '["echo ${HOME} $PATH", "--pod=$(POD)", "$(POD)"]')],
  ["a ConfigMap", 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\ndata: { "${APP}.conf": "root ${ROOT};" }'],
  ["a Secret", "apiVersion: v1\nkind: Secret\nmetadata: { name: a }\ndata:\n  key: ${KEY}"],
  [
    "a Secret whose values SOPS encrypted",
    "apiVersion: v1\nkind: Secret\nmetadata: { name: a }\ndata:\n  key: ENC[AES256_GCM,data:YQ==,type:str]\nsops: { mac: a }",
  ],
  [
    "a machine's template",
    "apiVersion: infrastructure.cluster.x-k8s.io/v1beta1\nkind: VSphereMachineTemplate\nspec: { template: { spec: { template: '${IMAGE}' } } }",
  ],
])("variables in %s that no rule reads cause no finding", async (_name, text) => {
  expect(await assessText(text)).toMatchObject({ errors: [], findings: [], summary: { objects: 1 } });
});

describe("a baseline", () => {
  const text = PRIVILEGED.replace(IMAGE, "registry.example.com/api:${TAG}").replace("- name: app", "- name: ${APP}");
  const settings = { ...defaultSettings(), profile: "regulated" };
  const record = ({ findings }) =>
    recordFindings(findings, [], settings, { owner: "a", reason: "b", expires: "2999-01-01" }).added;

  test("records the variable, and does not cover another", async () => {
    const first = await assessText(text, {}, settings);
    expect(coverageGapsIn(first.findings, true)).toEqual([]);
    const recorded = { ...settings, exceptions: record(first) };
    expect((await assessText(text, {}, recorded)).summary.blocking).toBe(0);
    expect((await assessText(text.replace("TAG", "OTHER"), {}, recorded)).summary.blocking).toBeGreaterThan(0);
  });

  test("that recorded the variable as literal text still covers it", async () => {
    const literal = await assessText(text, { isFinal: true }, settings);
    const { findings } = await assessText(text, {}, { ...settings, exceptions: record(literal) });
    expect(findings.filter(({ rule }) => /^(?:image-digest|pod-security)$/.test(rule))).toMatchObject([
      { verdict: "excepted", [VALUE]: expect.stringContaining("${TAG}") },
      { verdict: "excepted" },
    ]);
  });
});
