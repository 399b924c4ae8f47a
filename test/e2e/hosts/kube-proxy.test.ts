import { load } from "js-yaml";
import type { NftablesKubeProxyArgs } from "../../../components/cluster/kube-proxy/args";
import { NftablesKubeProxy } from "../../../components/cluster/kube-proxy/nftables-kube-proxy";
import { until } from "../../support/until";
import { startCluster, type Json } from "../../support";
import { faultPolicies, setFault } from "./kube-proxy/faults";
import { installKubeProxy, upgradeKubeProxy } from "./kube-proxy/kubeadm";
import { watchProxies } from "./kube-proxy/watch";
import { Engine, Sandbox } from "./support";

// The tests share one cluster, and run in order. node-1 is in the pool a, node-2 and node-3 in b.

let cluster: Awaited<ReturnType<typeof startCluster>>;
let watch: Awaited<ReturnType<typeof watchProxies>>;
let host: Sandbox;
const engine = new Engine({});

const access = { controlPlane: { address: "host" }, ssh: { acceptAnyHostKey: true } };
const up = (args: Partial<NftablesKubeProxyArgs>, name = "proxy") =>
  engine.up(() => new NftablesKubeProxy(name, { ...access, ...args }));

const kubectl = async (line: string) => expect(await cluster.kubectl(line.split(" "))).toSucceed();
const system = (...args: string[]) => cluster.get("--namespace=kube-system", ...args);
const apply = async (...items: object[]) =>
  expect(await cluster.apply({ apiVersion: "v1", kind: "List", items }, "--validate=false")).toSucceed();
const stockConfig = async (): Promise<Json> => load((await system("configmap", "kube-proxy")).data["config.conf"]);

function node(name: string, pool: string, kernelVersion = "6.1.0") {
  const labels = { "kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "plimsoll/pool": pool };
  const status = { allocatable: { pods: "110" }, nodeInfo: { kernelVersion } };
  return { apiVersion: "v1", kind: "Node", metadata: { name, labels }, status };
}

/** By node: the mode in the ConfigMap that its proxy mounts, and that proxy's version. */
async function proxies(): Promise<Record<string, string>> {
  const { items } = await system("pods,configmaps");
  const entries = items
    .filter(({ metadata, spec }: Json) => metadata.labels?.["k8s-app"] === "kube-proxy" && spec.nodeName)
    .map(({ spec }: Json) => {
      const { data } = items.find(({ metadata }: Json) => metadata.name === spec.volumes[0].configMap.name);
      return [spec.nodeName, `${(load(data["config.conf"]) as Json).mode} ${spec.containers[0].image.split(":v")[1]}`];
    });
  return Object.fromEntries(entries);
}
const expectProxies = (...expected: string[]) =>
  until(async () =>
    expect(await proxies()).toEqual(Object.fromEntries(expected.map((each, index) => [`node-${index + 1}`, each]))),
  );

/** All that the component keeps in the cluster. */
async function traces(): Promise<string[]> {
  const { items } = await system("daemonsets,configmaps,nodes");
  return items
    .filter((item: Json) => /plimsoll[/-](?:kube-proxy|paused)/.test(JSON.stringify(item)))
    .map(({ kind, metadata }: Json) => `${kind} ${metadata.name}`);
}

beforeAll(async () => {
  cluster = await startCluster({ nodeZones: [] });
  await apply(node("node-1", "a"), node("node-2", "b"), node("node-3", "b"), ...faultPolicies);
  watch = await watchProxies(cluster);
  host = engine.hosts.host = await Sandbox.start({ name: "node-1", cluster, programs: ["kubeadm"] });
});

afterAll(async () => {
  await Promise.all([watch.stop(), host.stop()]);
  await cluster.stop();
});

afterEach(() => {
  expect(watch.isRunning()).toBe(true);
  expect(watch.overlaps).toEqual([]);
});

it("refuses a cluster that has no kubeadm kube-proxy", async () => {
  expect((await up({})).output).toContain("The cluster has no kube-proxy as kubeadm installs it.");
  await installKubeProxy(host);
  await expectProxies("ipvs 1.37.1", "ipvs 1.37.1", "ipvs 1.37.1");
});

it("names every obstacle at once, and changes nothing", async () => {
  const labels = { app: "calico" };
  const pod = { nodeSelector: labels, containers: [{ name: "calico", image: "calico" }] };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } };
  const calico = { apiVersion: "apps/v1", kind: "DaemonSet", metadata: { name: "calico-node" }, spec };
  await apply(node("old", "a", "5.10.0-28-amd64"), node("dead", "a"), node("unchosen", "c", "4.18.0"), calico);
  await until(async () => expect(Object.keys(await proxies())).toHaveLength(6));

  const { output } = await up({ pools: ["a", "typo"], version: "1.37.2" });
  expect(output.match(/(?<=^ {2}- ).*?[.,] /gm)).toEqual([
    "dead is not Ready, ",
    "old runs Linux 5.10.0-28-amd64, ",
    "version is 1.37.2, ",
    "No node has the label plimsoll/pool=typo. ",
    "Calico's data plane must match kube-proxy's mode, ",
  ]);
  expect(await traces()).toEqual([]);

  await kubectl("delete --wait=false node/old node/dead node/unchosen daemonset/calico-node");
  for (const gone of ["old", "dead", "unchosen"]) {
    await kubectl(`delete pods --namespace=kube-system --force --field-selector=spec.nodeName=${gone}`);
  }
  watch.starts();
});

it("waits for the old proxy to end, and resumes after it was killed", async () => {
  await kubectl("create service nodeport web --tcp=80");
  await setFault(cluster, "pod-never-ends", "node-1");
  // From the start, since a script remembers where it first found a command.
  const sleepAsUsual = () => host.standIn("sleep", 'exec /bin/sleep "$@"');
  sleepAsUsual();
  const interrupted = up({ pools: ["a"] });
  await until(async () => {
    const { items } = await system("pods", "--selector=plimsoll/kube-proxy");
    expect(items[0].status.conditions[0].message).toContain("didn't match pod anti-affinity rules");
  });
  host.standIn("sleep", "kill -KILL $PPID");
  expect((await interrupted).exitCode).toBe(1);
  sleepAsUsual();

  await setFault(cluster, "pod-never-ends", undefined);
  await kubectl(
    "delete pods --namespace=kube-system --force --selector=k8s-app=kube-proxy --field-selector=spec.nodeName=node-1",
  );
  const resumed = await up({ pools: ["a"] });
  expect(resumed).toSucceed();
  expect(resumed.output).toContain("node-1: healthy in nftables mode.");
  await expectProxies("nftables 1.37.1", "ipvs 1.37.1", "ipvs 1.37.1");
  expect(watch.starts()).toEqual(["node-1 copy"]);
});

it("sends a node that fails back, and moves no further one", async () => {
  await setFault(cluster, "copy-never-starts", "node-2");
  const failing = up({ pools: ["a", "b"] });
  const selector = ["--selector=plimsoll/kube-proxy", "--field-selector=spec.nodeName=node-2"];
  const pod = await until(async () => (await system("pods", ...selector)).items[0].metadata.name);
  const crash = {
    status: { containerStatuses: [{ name: "kube-proxy", state: { waiting: { reason: "CrashLoopBackOff" } } }] },
  };
  await kubectl(`patch pod ${pod} --namespace=kube-system --subresource=status --patch=${JSON.stringify(crash)}`);

  const { exitCode, output } = await failing;
  expect(exitCode).toBe(1);
  expect(output).toMatch(
    /Services have NodePorts.*default\/web[^]*only on each node's primary[^]*scheduler lc[^]*192.0.2.9/,
  );
  expect(output).toContain(`node-2 failed: the pod ${pod} does not stay up (CrashLoopBackOff).`);
  expect(output).toContain("node-2 is back on kube-proxy, and healthy in ipvs mode.");
  await expectProxies("nftables 1.37.1", "ipvs 1.37.1", "ipvs 1.37.1");
  expect(watch.starts()).toEqual(["node-2 copy", "node-2 stock"]);
  await setFault(cluster, "copy-never-starts", undefined);
});

it("does not call a node healthy before its check has passed", async () => {
  await setFault(cluster, "check-never-starts", "node-2");
  const { output } = await up({ pools: ["a", "b"], timeoutSeconds: 2 });
  expect(output).toMatch(/node-2 failed: after 2 seconds[^]*sent back to kube-proxy, but is not healthy there either/);
  await setFault(cluster, "check-never-starts", undefined);
  await expectProxies("nftables 1.37.1", "ipvs 1.37.1", "ipvs 1.37.1");
  expect(watch.starts().filter((start) => !start.startsWith("node-2"))).toEqual([]);
});

it("restarts nothing when there is nothing to do, under a new name too", async () => {
  const renamed = await up({ pools: ["a"] }, "renamed");
  expect(renamed).toSucceed();
  expect(renamed.steps.at(-1)).toMatchObject({ name: "proxy-claim", action: "delete" });
  await expectProxies("nftables 1.37.1", "ipvs 1.37.1", "ipvs 1.37.1");
  expect(watch.starts()).toEqual([]);
});

it("puts common labels and annotations on its own objects, and takes them off again, with no restart", async () => {
  const marked = async () =>
    (await system("daemonsets,configmaps")).items
      .filter(({ metadata }: Json) => metadata.labels?.team ?? metadata.annotations?.note)
      .map(({ kind, metadata }: Json) => [kind, metadata.labels?.team, metadata.annotations?.note]);
  const onEach = (...marks) => ["DaemonSet", "ConfigMap", "ConfigMap"].map((kind) => [kind, ...marks]);
  const note = '"$(reboot)" `x` \\ \n';

  expect(
    await up({ pools: ["a"], commonLabels: { team: "network" }, commonAnnotations: { note } }, "renamed"),
  ).toSucceed();
  expect(await marked()).toEqual(onEach("network", note));
  expect(await up({ pools: ["a"], commonLabels: { team: "platform" } }, "renamed")).toSucceed();
  expect(await marked()).toEqual(onEach("platform", undefined));
  expect(await up({ pools: ["a"] }, "renamed")).toSucceed();
  expect(await marked()).toEqual([]);
  expect(watch.starts()).toEqual([]);
});

it("does not go back when the resource is replaced", async () => {
  const { inputs } = engine.state.get("renamed-claim")!;
  for (const line of [inputs.create, inputs.delete]) {
    expect(await host.run(line, inputs.stdin.value)).toSucceed();
  }
  expect(watch.starts()).toEqual([]);
});

it("gives a node that joins a moved pool nftables from the start", async () => {
  await apply(node("node-4", "a"));
  await expectProxies("nftables 1.37.1", "ipvs 1.37.1", "ipvs 1.37.1", "nftables 1.37.1");
  expect(watch.starts()).toEqual(["node-4 copy"]);
  await kubectl("delete node node-4");
  await kubectl("delete pods --namespace=kube-system --force --field-selector=spec.nodeName=node-4");
});

it("keeps kubeadm's pods off a moved node after an upgrade, and then follows the upgrade", async () => {
  await upgradeKubeProxy(host, "1.37.2");
  await until(async () => {
    const { items } = await system("pods", "--selector=k8s-app=kube-proxy", "--field-selector=spec.nodeName=");
    expect(items[0].status.conditions[0].message).toContain("didn't satisfy existing pods anti-affinity rules");
  });

  expect(await up({ pools: ["a"], version: "1.37.2" }, "renamed")).toSucceed();
  await expectProxies("nftables 1.37.2", "ipvs 1.37.2", "ipvs 1.37.2");
  expect(watch.starts().sort()).toEqual(["node-1 copy", "node-2 stock", "node-3 stock"]);
});

it("moves the whole cluster, which an upgrade leaves so", async () => {
  expect(await up({ nodePortAddresses: ["10.0.0.0/8"], maxUnavailable: 3 }, "renamed")).toSucceed();
  expect(await traces()).toEqual(["ConfigMap plimsoll-kube-proxy"]);

  await upgradeKubeProxy(host, "1.37.2");
  expect(await stockConfig()).toMatchObject({ nodePortAddresses: ["10.0.0.0/8"], nftables: { masqueradeAll: true } });
  await expectProxies("nftables 1.37.2", "nftables 1.37.2", "nftables 1.37.2");
  expect(watch.starts()).toHaveLength(6);
});

it("goes from the whole cluster to one pool, within the affinity that kube-proxy was given", async () => {
  const nodeSelectorTerms = [{ matchExpressions: [{ key: "virtual", operator: "DoesNotExist" }] }];
  const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
  const patch = { spec: { updateStrategy: { type: "OnDelete" }, template: { spec: { affinity } } } };
  await kubectl(`patch daemonset kube-proxy --namespace=kube-system --patch=${JSON.stringify(patch)}`);
  const virtual = node("virtual", "b");
  await apply({ ...virtual, metadata: { ...virtual.metadata, labels: { ...virtual.metadata.labels, virtual: "" } } });

  expect(await up({ pools: ["b"], maxUnavailable: 3 }, "renamed")).toSucceed();
  await expectProxies("ipvs 1.37.2", "nftables 1.37.2", "nftables 1.37.2");
  watch.starts();
});

it("goes back when it is removed, maxUnavailable nodes at a time", async () => {
  const { exitCode, output } = await engine.destroy();
  expect(exitCode).toBe(0);
  expect(output.match(/(?<=^node-\d: )\w+/gm)).toEqual(["moving", "moving", "healthy", "healthy"]);
  await expectProxies("ipvs 1.37.2", "ipvs 1.37.2", "ipvs 1.37.2");
  expect(await traces()).toEqual([]);
  const config = await stockConfig();
  expect(config).toMatchObject({ ipvs: { scheduler: "lc" }, nftables: { masqueradeAll: false } });
  expect(config.nodePortAddresses).toBeFalsy();
  const { updateStrategy, template } = (await system("daemonset", "kube-proxy")).spec;
  expect(updateStrategy.type).toBe("OnDelete");
  expect(JSON.stringify(template.spec.affinity)).toContain(
    '[{"matchExpressions":[{"key":"virtual","operator":"DoesNotExist"}]}]',
  );
  expect(watch.starts().sort()).toEqual(["node-2 stock", "node-3 stock"]);
});

it("goes back from the whole cluster too", async () => {
  const before = await stockConfig();
  expect(await up({ maxUnavailable: 3 })).toSucceed();
  expect(await engine.destroy()).toSucceed();
  expect(await stockConfig()).toEqual(before);
  expect(await traces()).toEqual([]);
  await expectProxies("ipvs 1.37.2", "ipvs 1.37.2", "ipvs 1.37.2");
  expect(watch.starts()).toHaveLength(12);
});

it("leaves a cluster that was on nftables already", async () => {
  const { data } = await system("configmap", "kube-proxy");
  const patch = { data: { "config.conf": data["config.conf"].replace("mode: ipvs", "mode: nftables") } };
  await cluster.kubectl([
    "patch",
    "configmap",
    "kube-proxy",
    "--namespace=kube-system",
    `--patch=${JSON.stringify(patch)}`,
  ]);
  expect(await up({})).toSucceed();
  expect(await engine.destroy()).toSucceed();
  expect((await stockConfig()).mode).toBe("nftables");
  expect(watch.starts()).toEqual([]);
});
