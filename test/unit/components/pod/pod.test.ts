import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../../../components/core/arguments/parse";
import { objectOf } from "../../../../components/core/arguments/schema";
import { buildPod } from "../../../../components/pod/pod";
import { podArgsShape, type PodArgs } from "../../../../components/pod/pod-args";
import { checkPod } from "../../../../components/pod/pod-checks";
import { minimalContainer } from "../support/examples";
import { codesOf, faultsOf, valueOf, type Json } from "../support/mocks";

const schema = objectOf<PodArgs>()(podArgsShape).superRefine(checkPod);
const parse = (args: Json) => parseArguments("Pod", "api", schema, { container: minimalContainer, ...args });
const pod = (args: Json = {}, owner = {}) =>
  valueOf(pulumi.output(buildPod(parse(args), { name: "api", data: { byVolume: new Map() }, ...owner })));

const app = (fields: Json) => ({ container: { ...minimalContainer, ...fields } });
const named = (name: string, fields = {}) => ({ ...minimalContainer, name, ...fields });
const mounting = (volume: Json) => ({
  ...app({ mounts: [{ volume: "data", path: "/data" }] }),
  volumes: { data: volume },
});

test("the pod and each kind of container are hardened", async () => {
  const { metadata, spec } = await pod({ sidecars: [named("agent")], initContainers: [named("migrate")] });
  expect(metadata.annotations).toBeUndefined();
  expect(spec).toMatchObject({
    hostUsers: false,
    automountServiceAccountToken: false,
    securityContext: { runAsNonRoot: true, runAsUser: 65532, seccompProfile: { type: "RuntimeDefault" } },
    topologySpreadConstraints: [
      { topologyKey: "topology.kubernetes.io/zone" },
      { topologyKey: "kubernetes.io/hostname" },
    ],
  });
  const hardened = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] }, readOnlyRootFilesystem: true };
  expect([...spec.initContainers, ...spec.containers].map((one) => one.securityContext)).toEqual([
    hardened,
    hardened,
    hardened,
  ]);
});

test("the pods prefer separate nodes in a way that needs no zone label", async () => {
  const { podAntiAffinity } = (await pod()).spec.affinity;
  const labelSelector = { matchLabels: { "plimsoll/workload": "api" } };
  expect(podAntiAffinity).toEqual({
    preferredDuringSchedulingIgnoredDuringExecution: [
      { weight: 100, podAffinityTerm: { topologyKey: "kubernetes.io/hostname", labelSelector } },
    ],
  });
});

test("sidecars start in the order given, before the init containers", async () => {
  const { spec } = await pod({ initContainers: [named("migrate")], sidecars: [named("vault"), named("proxy")] });
  expect(
    spec.initContainers.map(({ name, restartPolicy, resizePolicy }: Json) => [
      name,
      restartPolicy,
      resizePolicy?.length,
    ]),
  ).toEqual([
    ["vault", "Always", 2],
    ["proxy", "Always", 2],
    ["migrate", undefined, undefined],
  ]);
});

test("CPU is resized live and memory by restart, except in a pod that never restarts", async () => {
  const policies = async (args: Json, owner = {}) =>
    (await pod(args, owner)).spec.containers[0].resizePolicy.map(
      (one: Json) => `${one.resourceName} ${one.restartPolicy}`,
    );
  expect(await policies({})).toEqual(["cpu NotRequired", "memory RestartContainer"]);
  expect(await policies(app({ resizePolicy: { memory: "NotRequired" } }))).toEqual([
    "cpu NotRequired",
    "memory NotRequired",
  ]);
  expect(await policies({}, { restartPolicy: "Never" })).toEqual(["cpu NotRequired", "memory NotRequired"]);
});

test("limits default to requests, and devices are in both", async () => {
  const amounts = { cpu: "100m", memory: "64Mi", "nvidia.com/gpu": "2" };
  const { spec } = await pod(app({ devices: { "nvidia.com/gpu": 2 } }));
  expect(spec.containers[0].resources).toEqual({ requests: amounts, limits: amounts });
});

test("each container has a /tmp of its own, unless it mounts one", async () => {
  const { spec } = await pod({
    ...app({ mounts: [{ volume: "big", path: "/tmp" }] }),
    sidecars: [named("agent")],
    volumes: { big: { scratch: { size: "20Gi" } } },
  });
  expect(spec.containers[0].volumeMounts).toEqual([{ name: "big", mountPath: "/tmp" }]);
  expect(spec.initContainers[0].volumeMounts).toEqual([{ name: "tmp-agent", mountPath: "/tmp" }]);
  expect(spec.volumes.map(({ name }: Json) => name)).toEqual(["tmp-agent", "big"]);
});

test("the application is ready when its first port listens, and a sidecar only by its own probe", async () => {
  const ports = (name: string, port: number) => ({ ports: [{ name, port }] });
  const { spec } = await pod({ ...app(ports("http", 8080)), sidecars: [named("exporter", ports("metrics", 9090))] });
  expect(spec.containers[0].readinessProbe).toEqual({ tcpSocket: { port: 8080 } });
  expect(spec.initContainers[0].readinessProbe).toBeUndefined();
});

test("the order of a map's keys does not change the pod", async () => {
  expect(await pod(app({ env: { B: "2", A: "1" } }))).toEqual(await pod(app({ env: { A: "1", B: "2" } })));
});

test("every image goes through the mirror", async () => {
  const template = await pod({
    ...mounting({ image: "registry.example.com/model:1" }),
    sidecars: [named("agent")],
    initContainers: [named("migrate")],
    cluster: { imageMirror: "mirror.example.com" },
  });
  expect(JSON.stringify(template).match(/[^"]*registry\.example\.com/g)).toEqual(
    Array(4).fill("mirror.example.com/registry.example.com"),
  );
});

describe("user namespaces", () => {
  test.each([
    [/devices/, app({ devices: { "nvidia.com/gpu": 1 } })],
    [/devices/, { sidecars: [named("agent", { devices: { "example.com/hsm": 1 } })] }],
    [/NFS/, mounting({ claim: { name: "data", nfs: true } })],
    [/nodes do not support/, { cluster: { userNamespaces: false } }],
    [/UserNamespacesSupport is off .* 1\.32/, { cluster: { version: "1.32" } }],
    [/UserNamespacesSupport is off/, { cluster: { version: "1.34", featureGates: { UserNamespacesSupport: false } } }],
    [/^Vendor says so$/, { hostUsersReason: "Vendor says so" }],
  ])("are off with the reason %s", async (reason, args) => {
    const { metadata, spec } = await pod(args);
    expect(spec.hostUsers).toBeUndefined();
    expect(metadata.annotations["plimsoll/host-users-reason"]).toMatch(reason);
  });

  test.each([
    mounting({ claim: { name: "data" } }),
    { cluster: { version: "1.32", featureGates: { UserNamespacesSupport: true } } },
  ])("stay on in case %#", async (args) => expect((await pod(args)).spec.hostUsers).toBe(false));
});

describe("on an older cluster", () => {
  const resizing = app({ resizePolicy: { cpu: "NotRequired" } });

  test("a default that it would drop is left out", async () => {
    expect((await pod({ cluster: { version: "1.32" } })).spec.containers[0].resizePolicy).toBeUndefined();
  });

  test("an argument that it would drop is refused, with both fixes", () => {
    expect(faultsOf(() => parse({ ...resizing, cluster: { version: "1.32" } }))).toEqual([
      "container.resizePolicy would be silently dropped by Kubernetes 1.32 without the feature gate " +
        "InPlacePodVerticalScaling: upgrade to 1.33, or turn the gate on and say so in cluster.featureGates",
    ]);
  });

  test("the gate makes it acceptable", async () => {
    const { spec } = await pod({
      ...resizing,
      cluster: { version: "1.32", featureGates: { InPlacePodVerticalScaling: true } },
    });
    expect(spec.containers[0].resizePolicy).toHaveLength(2);
  });
});

const http = { name: "http", port: 80 };
test.each([
  ["volumes.data.image: unsupported-by-cluster", { ...mounting({ image: "model:1" }), cluster: { version: "1.34" } }],
  [
    "volumes.data.image: unsupported-by-cluster",
    { ...mounting({ image: "model:1" }), cluster: { version: "1.32", featureGates: { ImageVolume: true } } },
  ],
  [
    "sidecars: unsupported-by-cluster",
    { sidecars: [named("a")], cluster: { version: "1.31", featureGates: { SidecarContainers: false } } },
  ],
  ["sidecars[0].name: duplicate", { sidecars: [named("app")] }],
  ["initContainers[0].name: duplicate", { sidecars: [named("a")], initContainers: [named("a")] }],
  [
    "initContainers[0].livenessProbe: unknown-argument",
    { initContainers: [named("a", { livenessProbe: { tcpPort: 80 } })] },
  ],
  ["container.ports[1].name: duplicate", app({ ports: [http, { ...http, port: 81 }] })],
  [
    "sidecars[0].ports[0].port: duplicate",
    { ...app({ ports: [http] }), sidecars: [named("a", { ports: [{ ...http, name: "web" }] })] },
  ],
  ["container.mounts[0].volume: unknown-reference", { ...mounting({}), volumes: {} }],
  ["volumes.data: conflict", { volumes: { data: { secret: "keys" } } }],
  ["volumes.data: conflict", mounting({ configMap: "a", secret: "b" })],
  ["volumes.data.hostPath: unknown-argument", mounting({ secret: "keys", hostPath: "/" })],
  [
    "volumes.tmp-app: reserved",
    { ...app({ mounts: [{ volume: "tmp-app", path: "/a" }] }), volumes: { "tmp-app": { secret: "a" } } },
  ],
  [
    "container.mounts[1].path: duplicate",
    { ...mounting({ secret: "a" }), ...app({ mounts: Array(2).fill({ volume: "data", path: "/a" }) }) },
  ],
  ["container.env: duplicate", app({ env: { A: "1" }, secretEnv: { A: "2" } })],
  ["container.livenessProbe: required", app({ livenessProbe: { periodSeconds: 5 } })],
  ["runAsUser: out-of-range", { runAsUser: 0 }],
  ["runAsUser: out-of-range", { runAsUser: 100_000 }],
  ["container.runAsUser: out-of-range", app({ runAsUser: 100_000 })],
])("refused: %s", (fault, args) => {
  expect(codesOf(() => parse(args))).toEqual([fault]);
});

test("a high user id is fine outside a user namespace", async () => {
  const { spec } = await pod({ runAsUser: 1_000_680_000, cluster: { userNamespaces: false } });
  expect(spec.securityContext.runAsUser).toBe(1_000_680_000);
});
