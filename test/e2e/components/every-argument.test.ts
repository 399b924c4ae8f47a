import {
  commonMetadata,
  deviceWorkload,
  fullNamespace,
  fullWorkload,
  minimalContainer,
  minimalNamespace,
  mutualTlsWorkload,
  SECRET_VALUE,
} from "../../unit/components/support/examples";
import { cluster, pulumiProject, type Json, type Operation, type Project } from "../../support";
import { output, strayPod, succeeded } from "./helpers";

const NAMESPACE = fullNamespace.name;
const json = JSON.stringify;

// The state holds inputs as the provider returned them, so the program itself reports what the components declared.
const program = `
  import * as k8s from "@pulumi/kubernetes";
  import * as pulumi from "@pulumi/pulumi";
  import { HardenedWorkload, RegulatedNamespace } from "plimsoll";

  const seen: Record<string, unknown> = {};
  const opts: pulumi.ComponentResourceOptions = {
    providers: [new k8s.Provider("explicit", { kubeconfig: ${json(cluster.kubeconfig)} })],
    transformations: [({ type, name, props }) => {
      if (type.startsWith("kubernetes:")) seen[type + "::" + name] = { ...props };
      return undefined;
    }],
  };

  const first = new RegulatedNamespace("first", ${json(fullNamespace)}, opts);
  const full = ${json(fullWorkload)};
  full.container.secretEnv.PASSWORD = new pulumi.Config().get("password") ?? full.container.secretEnv.PASSWORD;
  new HardenedWorkload("full", { ...full, namespace: first.name }, opts);
  new HardenedWorkload("devices", { ...${json(deviceWorkload)}, namespace: first.name }, opts);
  new HardenedWorkload("accounts", { ...${json(mutualTlsWorkload)}, namespace: first.name }, opts);

  const second = new RegulatedNamespace("second", ${json(minimalNamespace)}, opts);
  const container = { ...${json(minimalContainer)}, ports: [{ name: "http", port: 8080 }] };
  new HardenedWorkload("single", { name: "api", namespace: second.name, container, replicas: 1 }, opts);
  new HardenedWorkload("stopped", { namespace: second.name, container, replicas: 0 }, opts);

  // A namespace declares its last children once the cluster has said what it serves.
  export const declared = pulumi.all([first.name, second.name]).apply(() => seen);
`;

let project: Project;
let up: Operation;
let oldNode: string;

beforeAll(async () => {
  succeeded(await cluster.kubectl(["create", "priorityclass", fullWorkload.priorityClassName, "--value=1000"]));
  oldNode = (await cluster.get("nodes")).items[0].metadata.name;
  succeeded(await cluster.kubectl(["label", "node", oldNode, "plimsoll/kubelet-version=1.36"]));
  project = await pulumiProject({
    files: { "index.ts": program, "plimsoll.yaml": `signers: [${mutualTlsWorkload.trustDomain}/spiffe]\n` },
    cluster,
    pack: true,
    config: { "pulumi:disable-default-providers": ["*"], "plimsoll:target": "1.37" },
  });
  up = succeeded(await project.up());
});

afterAll(async () => {
  await cluster.kubectl(["label", "node", oldNode, "plimsoll/kubelet-version-"]);
  succeeded(await project.destroy("--skip-preview"));
  await cluster.kubectl(["delete", "priorityclass", fullWorkload.priorityClassName]);
});

const podsOf = async (namespace: string, workload = "api") =>
  (await cluster.get("pods", "-n", namespace, `--selector=plimsoll/workload=${workload}`)).items;

test("several instances of each component live in one program, with default providers disabled", async () => {
  const state = await project.state();
  const count = (type: string) => state.filter((resource) => resource.type === type).length;
  expect(count("plimsoll:index:RegulatedNamespace")).toBe(2);
  expect(count("plimsoll:index:HardenedWorkload")).toBe(5);
  expect(count("pulumi:providers:kubernetes")).toBe(1);
  expect(up.apiWarnings()).toEqual([]);
});

test("every field that a component declares is on the live object", async () => {
  const { declared } = await project.outputs();
  const children = (await project.state()).filter(({ type }) => type.startsWith("kubernetes:"));
  expect(children).toHaveLength(Object.keys(declared).length);

  for (const { type, urn, id, ignoreChanges } of children) {
    const { stringData, ...manifest } = declared[`${type}::${urn.split("::").at(-1)}`];
    const [name, namespace = "default"] = id.split("/").reverse();
    const live = await cluster.get(manifest.kind, name, "-n", namespace);
    // An object that components share has the common labels and annotations of whichever wrote it last.
    if (ignoreChanges?.includes("metadata.labels")) {
      for (const key of Object.keys(commonMetadata.commonLabels)) delete manifest.metadata.labels?.[key];
      for (const key of Object.keys(commonMetadata.commonAnnotations)) delete manifest.metadata.annotations?.[key];
      for (const map of ["labels", "annotations"])
        if (Object.keys(manifest.metadata[map] ?? {}).length === 0) delete manifest.metadata[map];
    }
    expect(live).toMatchObject(withoutNulls(manifest));
    for (const [key, value] of Object.entries(stringData ?? {})) expect(atob(live.data[key])).toBe(value);
  }
});

/** A stack output keeps a key whose value was undefined. */
function withoutNulls(value: Json): Json {
  return JSON.parse(json(value), (_, item) => item ?? undefined);
}

test("pods with a certificate keep its volume, and stay off the node whose kubelet is too old", async () => {
  const pods = await podsOf(NAMESPACE, "accounts");
  expect(pods.map(({ status }: Json) => status.phase)).toEqual(["Running", "Running", "Running"]);
  expect(pods.map(({ spec }: Json) => spec.nodeName)).not.toContain(oldNode);

  const signerName = `${mutualTlsWorkload.trustDomain}/spiffe`;
  expect(pods[0].spec.volumes.find(({ projected }: Json) => projected).projected.sources).toEqual([
    { podCertificate: expect.objectContaining({ signerName }) },
    { clusterTrustBundle: { signerName, labelSelector: {}, path: "trust-bundle.pem" } },
  ]);
});

test("a second preview shows no change", async () => {
  expect(output(succeeded(await project.preview("--expect-no-changes")))).toContain("unchanged");
});

test("a secret given as a plain string is not in clear in the state, or in what Pulumi prints", async () => {
  const stored = json(await project.state()) + output(up);
  expect(stored).toContain("secretEnv");
  expect(stored).not.toContain(SECRET_VALUE);
  expect(stored).not.toContain(btoa(SECRET_VALUE));
});

describe("the API server's Pod Security admission", () => {
  test.each([NAMESPACE, "second"])("admits our pods in %s, and they run", async (namespace) => {
    expect((await podsOf(namespace)).map(({ status }: Json) => status.phase)).toEqual(["Running"]);
  });

  test("admits the pod with devices too", async () => {
    const { template } = (await cluster.get("deployment", "devices", "-n", NAMESPACE)).spec;
    const pod = {
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: "devices", namespace: NAMESPACE },
      spec: template.spec,
    };
    expect(await cluster.apply(pod, "--dry-run=server")).toMatchObject({ exitCode: 0, stderr: "" });
  });

  test("refuses a pod that could gain privileges", async () => {
    const { exitCode, stderr } = await cluster.apply(strayPod(NAMESPACE, { allowPrivilegeEscalation: true }));
    expect(exitCode).not.toBe(0);
    expect(stderr).toContain('violates PodSecurity "restricted:v1.36"');
  });
});

test("under a quota on limits, a pod that states no resources gets the defaults", async () => {
  const { stdout } = succeeded(await cluster.apply(strayPod(NAMESPACE), "--dry-run=server", "--output=json"));
  expect(JSON.parse(stdout).spec.containers[0].resources).toEqual(fullNamespace.containerDefaults);
});

test("the budget of a single pod lets it be evicted", async () => {
  succeeded(
    await cluster.kubectl(["wait", "-n", "second", "pdb/api", "--for=jsonpath={.status.disruptionsAllowed}=1"]),
  );
  const [{ metadata }] = await podsOf("second");
  const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name: metadata.name } };
  const url = `/api/v1/namespaces/second/pods/${metadata.name}/eviction`;
  expect(succeeded(await cluster.kubectl(["create", "--raw", url, "--filename=-"], json(eviction))).stdout).toContain(
    "Success",
  );
});

describe("team access", () => {
  const [viewers, operators, deployers] = ["auditors", "on-call", "pipeline"];
  const everyone = [viewers, operators, deployers];

  test.each([
    ["list deployments", everyone],
    ["get pods --subresource=log", everyone],
    ["get networkpolicies", everyone],
    ["delete pods", [operators, deployers]],
    ["patch pods --subresource=resize", [operators, deployers]],
    ["patch deployments --subresource=scale", [operators, deployers]],
    ["patch deployments", [deployers]],
    ["create pods", [deployers]],
    ["list resourceclaims", everyone],
    ["create resourceclaimtemplates", [deployers]],
    ["patch resourceclaims --subresource=status", []],
    ["get secrets", [deployers]],
    ["patch networkpolicies/api", [deployers]],
    ["delete networkpolicies/default-deny", []],
    ["patch networkpolicies/allow-dns", []],
    ["deletecollection networkpolicies", []],
    [`patch namespaces/${NAMESPACE}`, []],
    [`delete namespaces/${NAMESPACE}`, []],
    ["patch resourcequotas", []],
    ["delete limitranges", []],
    ["create rolebindings", []],
    ["patch roles", []],
    ["create pods --subresource=exec", []],
    ["create serviceaccounts --subresource=token", []],
    ["impersonate serviceaccounts", []],
    ["list pods --namespace=second", []],
  ])("who can %s: %j", async (action, expected) => {
    const ask = (group: string) =>
      cluster.kubectl(["auth", "can-i", "-n", NAMESPACE, ...action.split(" "), "--as=someone", `--as-group=${group}`]);
    const answers = (await Promise.all(everyone.map(ask))).map(({ stdout }) => stdout.trim());
    expect(answers).toEqual(everyone.map((group) => (expected.includes(group) ? "yes" : "no")));
  });
});

test("a new secret value rolls the pods onto a new Secret, and replaces nothing else", async () => {
  const secretName = async () =>
    (await podsOf(NAMESPACE)).map(({ spec }: Json) => spec.containers[0].env[0].valueFrom.secretKeyRef.name);
  const uid = async () => (await cluster.get("deployment", "api", "-n", NAMESPACE)).metadata.uid;
  const [[before], deployment] = [await secretName(), await uid()];

  await project.setConfig({ "test:password": "rotated" });
  expect(output(succeeded(await project.up("--skip-preview")))).toContain("+-1 replaced");

  const after = (await secretName()).find((name: string) => name !== before);
  expect(atob((await cluster.get("secret", after, "-n", NAMESPACE)).data["app.PASSWORD"])).toBe("rotated");
  expect(await uid()).toBe(deployment);
});
