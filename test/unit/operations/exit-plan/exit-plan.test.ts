import { exitPlanOf } from "../../../../operations/exit-plan";
import { Field } from "../../../../lib/util/field";
import { folderWith } from "../../support/folder";
import { plimsoll } from "../../cli/support";

const secret = (plaintext: string) => ({
  "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
  plaintext,
});

const resource = (type: string, name: string, more = {}) => ({
  urn: `urn:pulumi:prod::app::${type}::${name}`,
  type,
  custom: true,
  ...more,
});

function object(apiVersion: string, kind: string, name: string, { metadata = {}, ...rest } = {}, more = {}) {
  const inputs = {
    apiVersion,
    kind,
    metadata: { name, namespace: kind.endsWith("Class") ? undefined : "risk", ...metadata },
    ...rest,
  };
  return resource(`kubernetes:${apiVersion}:${kind}`, name, { inputs, ...more });
}

const deployment = (name: string, image: unknown, pod = {}, more = {}) =>
  object(
    "apps/v1",
    "Deployment",
    name,
    { spec: { template: { spec: { containers: [{ name, image }], ...pod } } } },
    more,
  );
const claimSpec = (storageClassName?: string) => ({ storageClassName, resources: { requests: { storage: "10Gi" } } });
const claim = (metadata = {}) => object("v1", "PersistentVolumeClaim", "data", { metadata, spec: claimSpec() });

const planOf = (...resources) => exitPlanOf(Field.root({ resources }));

test("it lists each image once, in any kind of object, and none that the stack no longer manages", () => {
  const ecr = "123456789012.dkr.ecr.eu-west-1.amazonaws.com/api:1";
  const { images } = planOf(
    deployment("a", ecr, {
      initContainers: [{ image: `busybox@sha256:${"0".repeat(64)}` }],
      volumes: [{ image: { reference: "models/qwen:3" } }],
    }),
    object("argoproj.io/v1alpha1", "Rollout", "b", { spec: { template: { spec: { containers: [{ image: ecr }] } } } }),
    deployment("replaced", "old:1", {}, { delete: true }),
    deployment("only-read", "theirs:1", {}, { external: true }),
  );
  expect(images).toEqual([
    { image: ecr, pinned: false, provider: "AWS", usedBy: ["Deployment risk/a", "Rollout risk/b"] },
    expect.objectContaining({ pinned: true, provider: undefined }),
    expect.objectContaining({ image: "models/qwen:3" }),
  ]);
});

test("it lists the classes that are named, and the defaults that are relied on", () => {
  const { classes } = planOf(
    object("storage.k8s.io/v1", "StorageClass", "fast", { provisioner: "ebs.csi.aws.com" }),
    object("apps/v1", "StatefulSet", "db", { spec: { volumeClaimTemplates: [{ spec: claimSpec("fast") }] } }),
    claim(),
    object("networking.k8s.io/v1", "Ingress", "web", { spec: { ingressClassName: "alb" } }),
    object("v1", "Service", "edge", { spec: { type: "LoadBalancer" } }),
  );
  expect(classes.map(({ kind, name, inThisStack, driver }) => [kind, name, inThisStack, driver])).toEqual([
    ["IngressClass", "alb", false, undefined],
    ["LoadBalancer", "(default)", false, undefined],
    ["StorageClass", "(default)", false, undefined],
    ["StorageClass", "fast", true, "ebs.csi.aws.com"],
  ]);
});

test("it lists a provider's names, and not their values", () => {
  const plan = planOf(
    object("v1", "ServiceAccount", "api", {
      metadata: { annotations: { "eks.amazonaws.com/role-arn": "arn:aws:iam::4711" } },
    }),
    deployment("a", "api:1", {
      nodeSelector: { "cloud.google.com/gke-nodepool": "gpu", "kubernetes.io/os": "linux" },
      tolerations: [{ key: "kubernetes.azure.com/scalesetpriority" }],
    }),
    object("cloud.google.com/v1", "BackendConfig", "web"),
  );
  expect(plan.providerNames.map(({ provider, type }) => `${provider} ${type}`)).toEqual([
    "AWS annotation",
    "Azure taint",
    "Google Cloud API",
    "Google Cloud node label",
  ]);
  expect(JSON.stringify(plan)).not.toContain("4711");
});

test.each([
  [{}, [false]],
  [{ snapshotMoveData: true, includedNamespaces: ["ri*"] }, [true]],
  [{ labelSelector: { matchLabels: { app: "db" } } }, [false]],
  [{ includedNamespaces: ["payments"] }, []],
  [{ excludedNamespaces: ["risk"] }, []],
  [{ includedResources: ["deployments"] }, []],
  [{ snapshotVolumes: false }, []],
  [{ labelSelector: { matchLabels: { app: "other" } } }, []],
])("a Velero schedule with %j gives backups that are portable: %j", (template, portable) => {
  const { data } = planOf(
    claim({ labels: { app: "db" } }),
    object("velero.io/v1", "Schedule", "nightly", { spec: { schedule: "@daily", template } }),
  );
  expect(data.map(({ backups }) => backups.map((backup) => backup.portable))).toEqual([portable]);
});

test("a volume that goes with its pod is no data", () => {
  expect(
    planOf(deployment("a", "api:1", { volumes: [{ ephemeral: { volumeClaimTemplate: { spec: claimSpec("fast") } } }] }))
      .data,
  ).toEqual([]);
});

test("it says what it could not see, and shows no secret", () => {
  const plan = planOf(
    deployment("hidden", secret('"private.example.com/api:1"')),
    resource("kubernetes:helm.sh/v3:Release", "cilium", { inputs: { chart: "cilium" } }),
    object("postgresql.example.com/v1", "Cluster", "db", { spec: { image: "postgres:18" } }),
    object("v1", "Secret", "login", { data: secret("{}") }),
    resource("aws:s3/bucket:Bucket", "archive"),
    resource("aws:iam/role:Role", "api"),
    resource("random:index/randomPassword:RandomPassword", "password"),
  );
  expect(plan.notInspected.map(({ resource }) => resource)).toEqual([
    "Deployment hidden",
    "Release cilium",
    "Cluster db",
  ]);
  expect(plan.outsideKubernetes.map(({ names, holdsData }) => [...names, holdsData])).toEqual([
    ["api", false],
    ["archive", true],
  ]);
  expect(JSON.stringify(plan)).not.toContain("private.example.com");
});

test("the command reads an export from a file or from standard input, and refuses anything else", async () => {
  const input = JSON.stringify({ version: 3, deployment: { resources: [deployment("a", "api:1"), claim()] } });
  const cwd = folderWith({ "state.json": input, "empty.json": '{"deployment":{}}', "other.json": "[]" });
  const { stdout } = await plimsoll(cwd, ["exit-plan", "state.json"]);
  expect(stdout).toMatch(/^1\. Mirror 1 image[^]*3\. Move the data of 1 claim, 1 with no backup/);
  expect((await plimsoll(cwd, ["exit-plan", "-"], { input })).stdout).toBe(stdout);
  for (const [args, message] of [
    [[], "Give either"],
    [["empty.json"], "no resources"],
    [["other.json"], "not a stack's state"],
    [["absent"], "Cannot read"],
    [["--stack=prod"], "no Pulumi.yaml"],
  ]) {
    expect(await plimsoll(cwd, ["exit-plan", ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  }
});
