import { rmSync } from "node:fs";
import { NodePool } from "../../../index";
import type { Json } from "../../support";
import { create, startAdminHost, startKubeadmLikeCluster } from "./membership/cluster";
import { Machine } from "./membership/machine";
import { Engine, type Sandbox } from "./support";
import { runScript } from "./support/steps";

let cluster: Awaited<ReturnType<typeof startKubeadmLikeCluster>>;
let admin: Sandbox;
let engine: Engine<Pick<Sandbox, "run">>;

beforeAll(async () => {
  cluster = await startKubeadmLikeCluster();
  admin = await startAdminHost(cluster);
});
afterAll(() => Promise.all([admin?.stop(), cluster?.stop()]));

/** Starts a new stack. While the host has /short-timeouts, each timeout is one second, which no argument allows. */
function newStack(): void {
  const shorten = (payload = "") =>
    admin.has("/short-timeouts") ? payload.replace(/^(values\/\S*timeout) \d+$/gm, "$1 1") : payload;
  engine = new Engine({ admin: { run: (commandLine, payload) => admin.run(commandLine, shorten(payload)) } });
}
beforeEach(() => admin.calls());
afterEach(() => ["/short-timeouts", "/ignore-reset"].forEach((path) => rmSync(admin.path(path), { force: true })));

function up(name: string, machines: Record<string, Machine>, args: Json = {}) {
  for (const machine of Object.values(machines)) engine.hosts[machine.id] = machine;
  const hosts = Object.fromEntries(Object.entries(machines).map(([key, { id }]) => [key, { address: id }]));
  const common = {
    version: "1.37.2",
    controlPlane: { address: "admin" },
    ssh: { acceptAnyHostKey: true },
    maxUnavailable: 3,
  };
  return engine.up(() => new NodePool(name, { ...common, hosts, ...args }));
}

const joined = (...names: string[]) => Promise.all(names.map((name) => new Machine(cluster, name).register()));
const failingWith = (words: string) => ({ exitCode: 1, output: expect.stringContaining(words) });
/** What has been done to take nodes out since this was last asked. */
const removals = () =>
  admin
    .calls()
    .flatMap((call) => /^kubectl (drain \S+|delete node \S+|annotate node \S+(?= .*requested))/.exec(call)?.[1] ?? []);
/** The Nodes, and the pools' records of them, whose names start so. */
async function left(prefix: string): Promise<string[]> {
  const { items } = await cluster.get("nodes,configmaps", "--namespace=kube-system");
  return items
    .map(({ metadata }: Json) => metadata.name)
    .filter((name: string) => name.replace("plimsoll-node-", "").startsWith(prefix));
}
const podOn = (nodeName: string, name: string, metadata = {}, spec = {}) => ({
  kind: "Pod",
  metadata: { name, ...metadata },
  spec: { nodeName, terminationGracePeriodSeconds: 0, containers: [{ name: "main", image: "main" }], ...spec },
});

describe("version skew", () => {
  const inspect = (version: string) =>
    runScript(admin, "cluster/inspect.sh", { version, kubeconfig: "/etc/kubernetes/admin.conf" });

  it("stops a pool that is newer than the API server before any host changes", async () => {
    newStack();
    const update = await up("skewed", { a: new Machine(cluster, "skewed") }, { version: "1.38.0" });
    expect(update).toMatchObject(failingWith("Upgrade the control plane to 1.38 first"));
    expect(update.steps.map(({ name }) => name).sort()).toEqual(["skewed-cluster", "skewed:a:preflight"]);
  });

  it("allows three minors less, and no more", async () => {
    expect((await inspect("1.34.0")).stdout).toMatch(
      /^ca \S+\napi-server https:\S+\nimage-repository registry.example.com\/k8s\n$/,
    );
    expect(await inspect("1.33.9")).toMatchObject(failingWith("Raise version to 1.34"));
  });

  it("counts an API server that has not been upgraded yet", async () => {
    const containers = [
      { name: "main", image: `registry.example.com:5000/kube-apiserver:v1.36.3@sha256:${"0".repeat(64)}` },
    ];
    await create(
      cluster,
      podOn("plane", "old", { namespace: "kube-system", labels: { component: "kube-apiserver" } }, { containers }),
    );
    const answer = await inspect("1.37.2");
    await cluster.kubectl(["delete", "pod", "old", "--namespace=kube-system"]);
    expect(answer).toMatchObject(failingWith("an API server is at v1.36.3"));
  });
});

describe("a pool's life", () => {
  let a: Machine, b: Machine, c: Machine;
  const taints = [
    { key: "example.com/own", value: "1" },
    { key: "example.com/own", effect: "NoExecute" },
  ];

  it("adopts nodes, and joins a host with a token of its own that is short-lived, never shown and then revoked", async () => {
    newStack();
    [[a, b], c] = [await joined("life-a", "life-b"), new Machine(cluster, "life-c")];
    const update = await up("life", { a, b, c }, { labels: { tier: "gold", old: "" }, taints });
    expect(update).toSucceed();

    const { token, groups, secret } = c.invitation!;
    expect(groups).toContain("system:bootstrappers:kubeadm:default-node-token");
    const minutes = (Date.parse(atob(secret.data.expiration)) - Date.parse(secret.metadata.creationTimestamp)) / 60_000;
    expect(Math.round(minutes)).toBe(15);
    expect((await cluster.get("secrets", "--namespace=kube-system")).items).toEqual([]);
    const calls = admin.calls();
    expect(calls.filter((call) => call.startsWith("kubectl create secret"))).toHaveLength(1);
    expect(update.output + calls.join()).not.toContain(token.slice(7));
    expect((await cluster.get("configmap", "plimsoll-node-life-c", "--namespace=kube-system")).data).toMatchObject({
      host: "c",
      machine: c.id,
      labels: expect.stringContaining("old=\n"),
      taints: "example.com/own=1:NoSchedule\nexample.com/own:NoExecute",
    });
  });

  it("adds, changes and drops its own labels and taints, and leaves others'", async () => {
    await cluster.kubectl(["label", "node", "life-a", "theirs=1"]);
    await cluster.kubectl(["taint", "node", "life-a", "theirs:NoExecute"]);
    await cluster.kubectl(["taint", "node", "life-b", "example.com/own:NoExecute-"]);
    const changed = { labels: { tier: "silver", new: "1" }, taints: [{ ...taints[0], value: "2" }] };
    expect(await up("life", { a, b, c }, changed)).toSucceed();

    const { metadata, spec } = await cluster.get("node", "life-a");
    const ours = { "plimsoll/pool": "life", "plimsoll/kubelet-version": "1.37", "plimsoll/user-namespaces": "true" };
    expect(metadata.labels).toEqual({ ...ours, ...changed.labels, theirs: "1" });
    expect(spec.taints.map(({ key, value = "", effect }: Json) => `${key}=${value}:${effect}`).sort()).toEqual([
      "example.com/own=2:NoSchedule",
      "node.kubernetes.io/not-ready=:NoSchedule",
      "theirs=:NoExecute",
    ]);
  });

  it("removes nothing when a host is renamed, the roster is replaced or the pool is renamed", async () => {
    expect(
      await up(
        "life",
        { renamed: a, b, c },
        { labels: { tier: "silver", new: "1" }, taints: [{ ...taints[0], value: "2" }] },
      ),
    ).toSucceed();

    const { inputs } = engine.state.get("life-roster")!;
    for (const action of ["create", "delete"]) expect(await admin.run(inputs[action], inputs.stdin.value)).toSucceed();

    const renamed = await up("renamed", { a, b, c });
    expect(renamed).toSucceed();
    expect(renamed.steps).toContainEqual(expect.objectContaining({ name: "life-roster", action: "delete" }));
    expect(removals()).toEqual([]);
    expect((await cluster.get("nodes", "--selector=plimsoll/pool=renamed")).items).toHaveLength(3);
    expect(admin.has("/etc/systemd/system/plimsoll-approver.timer")).toBe(true);
  });

  it("refuses to remove more nodes than maxRemovals, in an update or a deletion", async () => {
    expect(await up("renamed", { a })).toMatchObject(failingWith("2 nodes (life-b life-c), and maxRemovals is 1"));
    expect(await engine.destroy()).toMatchObject(failingWith("3 nodes (life-a life-b life-c), and maxRemovals is 1"));
    expect(removals()).toEqual([]);
  });

  it("drains, resets and deletes a node, and only deletes a dead one", async () => {
    await c.die();
    const update = await up("renamed", { a }, { maxRemovals: 2 });
    expect(update).toMatchObject({
      exitCode: 0,
      output: expect.stringContaining("life-c does not answer, so it was not reset"),
    });
    expect(removals()).toEqual(["drain life-b", "annotate node life-b", "delete node life-b", "delete node life-c"]);
    expect(await left("life")).toEqual(["life-a", "plimsoll-node-life-a"]);
  });

  it("leaves nothing when it is deleted", async () => {
    expect(await engine.destroy()).toSucceed();
    expect([...(await left("life")), ...(await left("plimsoll-pool"))]).toEqual([]);
  });
});

describe("a node that cannot leave", () => {
  const specOf = async () => (await cluster.get("node", "stuck")).spec;
  const owned = {
    ownerReferences: [{ apiVersion: "apps/v1", kind: "ReplicaSet", name: "api", uid: "1", controller: true }],
  };
  beforeAll(async () => {
    newStack();
    expect(await up("stuck", { a: (await joined("stuck"))[0] })).toSucceed();
  });
  beforeEach(() => admin.write({ "/short-timeouts": "" }));

  it("stays, uncordoned, if it has a pod that nothing would bring back", async () => {
    await create(cluster, podOn("stuck", "bare"));
    expect(await up("stuck", {})).toMatchObject(failingWith("Delete those pods, or set drain.evictBarePods"));
    expect((await specOf()).unschedulable).toBeUndefined();
    expect(await cluster.kubectl(["delete", "pod", "bare"])).toSucceed();
  });

  it("stays, uncordoned, if a budget blocks the drain", async () => {
    const spec = { minAvailable: 1, selector: {} };
    await create(cluster, podOn("stuck", "api", owned), {
      apiVersion: "policy/v1",
      kind: "PodDisruptionBudget",
      metadata: { name: "api" },
      spec,
    });
    // No controller runs, so the test sets the budget's status.
    const status = (kind: string, status: Json) =>
      cluster.kubectl([
        "patch",
        kind,
        "api",
        "--subresource=status",
        "--type=merge",
        `--patch=${JSON.stringify({ status })}`,
      ]);
    await status("pod", { phase: "Running", conditions: [{ type: "Ready", status: "True" }] });
    await status("pdb", {
      observedGeneration: 1,
      currentHealthy: 1,
      desiredHealthy: 1,
      expectedPods: 1,
      disruptionsAllowed: 0,
    });

    const update = await up("stuck", {});
    expect(update).toMatchObject(failingWith("stuck could not be drained, and stays in the cluster"));
    expect(update.output).toContain("would violate the pod's disruption budget");
    expect((await specOf()).unschedulable).toBeUndefined();
    expect(await cluster.kubectl(["delete", "pod/api", "pdb/api"])).toSucceed();
  });

  it("stays if it does not reset itself, and is no longer asked to", async () => {
    admin.write({ "/ignore-reset": "" });
    expect(await up("stuck", {})).toMatchObject(failingWith("Run `plimsoll-node reset` on it"));
    expect((await cluster.get("node", "stuck")).metadata.annotations).toBeUndefined();
  });

  it("is let go untouched with keepRemovedNodes, and is then no longer the pool's to remove", async () => {
    expect(await up("stuck", {}, { keepRemovedNodes: true, maxRemovals: 0 })).toSucceed();
    expect(await up("stuck", {})).toSucceed();
    expect(removals()).toEqual([]);
    expect(await left("stuck")).toEqual(["stuck", "plimsoll-node-stuck"]);
    expect((await cluster.get("node", "stuck")).metadata.labels).not.toHaveProperty(["plimsoll/pool"]);
  });
});

describe("a new machine with the name of a Node", () => {
  let old: Machine, successor: Machine;
  beforeAll(async () => {
    newStack();
    [[old], successor] = [await joined("twin"), new Machine(cluster, "twin")];
    expect(await up("twin", { a: old })).toSucceed();
  });

  it("is refused while the old one is Ready", async () => {
    expect(await up("twin", { a: successor })).toMatchObject(failingWith("Another machine is the Node twin"));
    expect(removals()).toEqual([]);
  });

  it("does not take the place of a dead Node that is not the pool's", async () => {
    await old.die();
    const own = engine;
    newStack();
    const update = await up("stranger", { a: successor });
    engine = own;
    expect(update).toMatchObject(failingWith("Another machine is the Node twin"));
  });

  it("takes the place of the pool's own dead one", async () => {
    expect(await up("twin", { a: successor })).toSucceed();
    expect(removals()).toEqual(["delete node twin"]);
    expect((await cluster.get("node", "twin")).status.nodeInfo.machineID).toBe(successor.id);
  });

  it("is left alone by a removal if it joined behind the pool's back", async () => {
    await cluster.kubectl(["delete", "node", "twin"]);
    await joined("twin");
    expect(await engine.destroy()).toSucceed();
    expect(await left("twin")).toEqual(["twin"]);
  });
});
