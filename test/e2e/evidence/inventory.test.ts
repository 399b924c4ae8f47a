// The API server and its node proxy are real. The kubelets are stand-ins, with the real one's /configz.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pythonWithAnsible } from "../../../tools/toolchain/monitoring";
import { obtain } from "../../../tools/toolchain/obtain";
import { startClosedCluster } from "../nodes/support/closed-network";
import { kubeProxy, node, record } from "../nodes/support/fleet";
import { HARDENED, realConfigz } from "../nodes/support/real-configz";
import { plimsollCommand, run, writeFiles, type Json } from "../../support";
import { crd, deadWebhook, object } from "../../support/objects";

const HOSTILE = '=cmd {{ lookup("pipe", "echo ran") }} \u001b[2J';

let cluster: Json, prod: Json, fleet: Json;
afterAll(() => cluster?.stop());

const inventory = (...args: string[]) =>
  cluster.inside(process.execPath, [plimsollCommand, "inventory", `--kubeconfig=${cluster.folder}/fleet`, ...args]);

const pod = (name: string, image: string, spec = {}, namespace = "kube-system") =>
  object("v1", "Pod", { name, namespace }, { spec: { containers: [{ name: "main", image }], ...spec } });

function withInfo(name: string, address: string, nodeInfo = {}, changes: Json = {}) {
  const usual = {
    kubeletVersion: "v1.36.3",
    containerRuntimeVersion: "containerd://2.3.7",
    kernelVersion: "6.12.0",
    osImage: "Debian 13",
  };
  return node(name, "general", address, {
    ...changes,
    status: { nodeInfo: { ...usual, ...nodeInfo }, ...changes.status },
  });
}

beforeAll(async () => {
  const configz = Promise.all([realConfigz(HARDENED), realConfigz({ ...HARDENED, failCgroupV1: false })]);
  cluster = await startClosedCluster();
  const [inNftables, itsPod] = kubeProxy("new", "");
  inNftables.data["config.conf"] += "mode: nftables\n";
  const labels = { "plimsoll/owner": "payments-team", "plimsoll/business-service": "cards" };
  const slice = {
    addressType: "IPv4",
    endpoints: [
      { addresses: ["10.0.0.99"], nodeName: "new" },
      { addresses: ["10.0.0.98"], nodeName: "old", conditions: { ready: false } },
    ],
  };
  const items = [
    withInfo("new", "10.0.0.11", {}, { labels: { "node-role.kubernetes.io/control-plane": "" } }),
    withInfo("old", "10.0.0.12", { osImage: HOSTILE }),
    withInfo("silent", "10.0.0.13"),
    withInfo("down", "10.0.0.14", {}, { status: { conditions: [{ type: "Ready", status: "Unknown" }] } }),
    record("down", "general", "10.0.0.14"),
    ...[inNftables, itsPod, ...kubeProxy("silent", "")],
    pod("kube-proxy-old", "kube-proxy:v1.36.3", {
      nodeName: "old",
      containers: [
        { name: "proxy", image: "kube-proxy:v1.36.3", command: ["/bin/sh", "-c", "exec kube-proxy --proxy-mode=ipvs"] },
      ],
    }),
    object("v1", "Namespace", { name: "payments", labels: { ...labels, "plimsoll/criticality": "critical" } }),
    object("v1", "Namespace", { name: "payments-test", labels: { ...labels, "plimsoll/criticality": "standard" } }),
    object("v1", "Namespace", { name: "stray" }),
    // More than a page, before the pods that matter.
    ...Array.from({ length: 510 }, (_, at) => pod(`filler-${at}`, "app:1", {}, "default")),
    pod("cilium-1", "mirror.example.com/cilium/cilium:v1.19.2"),
    pod("cilium-2", "quay.io/cilium/cilium:v1.20.0"),
    pod("prometheus", `quay.io/prometheus/prometheus@sha256:${"0".repeat(64)}`),
    object("storage.k8s.io/v1", "CSIDriver", { name: "disk.example.com" }, { spec: {} }),
    crd("widgets", ["v1beta1"]),
    object(
      "discovery.k8s.io/v1",
      "EndpointSlice",
      { name: "evictions", namespace: "default", labels: { "kubernetes.io/service-name": "evictions" } },
      slice,
    ),
    deadWebhook("evictions", ["pods/*"], { objectSelector: { matchLabels: { guarded: "true" } } }),
    deadWebhook("lenient", ["secrets"], {
      failurePolicy: "Ignore",
      clientConfig: { url: "https://127.0.0.1:1/a-token" },
    }),
  ];
  expect(
    await cluster.kubectl(
      ["create", "--validate=false", "--filename=-"],
      JSON.stringify({ apiVersion: "v1", kind: "List", items }),
    ),
  ).toSucceed();
  const running = ["--namespace=kube-system", "--subresource=status", '--patch={"status":{"phase":"Running"}}'];
  for (const args of [
    ["patch", "pod", "kube-proxy-new", "kube-proxy-old", "kube-proxy-silent", ...running],
    [
      "patch",
      "crd",
      "widgets.example.com",
      "--type=merge",
      `--patch=${JSON.stringify(crd("widgets", ["v1beta1", "v1"]))}`,
    ],
    ["label", "namespace", "kube-system", "plimsoll/owner=platform"],
    ["get", "endpoints"],
  ]) {
    expect(await cluster.kubectl(args)).toSucceed();
  }

  const [strict, lenient] = await configz;
  const admin = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
  const reader = { name: "reader", user: { token: admin.users[0].user.token.replace("admin", "officer") } };
  const context = (name: string, cluster: string, user: string) => ({ name, context: { cluster, user } });
  writeFiles(cluster.folder, {
    ...{ "configz/10.0.0.11": strict, "configz/10.0.0.12": lenient, "metrics/10.0.0.12": "kubelet_cgroup_version 1\n" },
    fleet: JSON.stringify({
      ...admin,
      clusters: [...admin.clusters, { name: "gone", cluster: { server: "https://127.0.0.1:1" } }],
      users: [...admin.users, reader],
      contexts: [
        context("gone", "gone", "admin"),
        context("prod", "test", "admin"),
        context("read/only", "test", "reader"),
      ],
      "current-context": "prod",
    }),
  });
  const result = await inventory("--all-contexts", "--format=json");
  fleet = { ...result, ...JSON.parse(result.stdout) };
  prod = fleet.clusters[1];
});

test("it knows the cluster's owner, its services, its version and when support ends", () => {
  expect(prod).toMatchObject({
    ...{ context: "prod", owner: "platform", version: "v1.37.2", endOfSupport: "2027-10-28" },
    businessServices: [
      { name: "cards", owners: ["payments-team"], criticality: "critical", namespaces: ["payments", "payments-test"] },
    ],
  });
});

test("it knows what each node runs, and who says so", () => {
  expect(
    prod.nodes.map(({ name, ready, cgroup, cgroupFrom, proxyMode }) => [name, ready, cgroup, cgroupFrom, proxyMode]),
  ).toEqual([
    ["down", false, "v2", "pool", undefined],
    ["new", true, "v2", "kubelet", "nftables"],
    ["old", true, "v1", "kubelet", "ipvs"],
    ["silent", true, undefined, undefined, "iptables"],
  ]);
  expect(prod.nodes[1]).toMatchObject({
    role: "control-plane",
    runtime: "containerd://2.3.7",
    kernel: "6.12.0",
    image: "Debian 13",
  });
});

test("it finds add-ons, webhooks, old stored versions and deprecated calls", () => {
  expect(prod).toMatchObject({
    addOns: [
      { category: "cni", name: "cilium", versions: ["v1.19.2", "v1.20.0"] },
      { name: "prometheus", versions: [] },
    ],
    csiDrivers: ["disk.example.com"],
    webhooks: [
      { failsClosed: true, gates: ["eviction", "new pods"], servedFrom: ["new"] },
      { failsClosed: false, gates: [] },
    ],
    oldStoredVersions: [{ crd: "widgets.example.com", storage: "v1", old: ["v1beta1"] }],
    deprecatedCalls: [{ apiVersion: "v1", resource: "endpoints" }],
  });
  expect(fleet.stdout).not.toContain("a-token");
});

test("what it cannot determine is a gap", () => {
  expect(prod.gaps.map(({ topic, reason }) => `${topic}: ${reason}`)).toEqual(
    [
      /^ownership: .*business-service: stray\.$/,
      /^ownership: .*owner: stray\.$/,
      /^cgroups: .*known for silent\./,
      /^proxy-mode: .*known for down\./,
      /^add-ons: .*prometheus shows no version/,
      /^add-ons: .*backup tool/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("a cluster that is down, or that refuses, stops no other", () => {
  expect(fleet).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Cannot reach the cluster "gone"') });
  expect(fleet.clusters[0]).toMatchObject({ reachable: false, gaps: [{ topic: "cluster" }] });
  const refused = fleet.clusters[2].gaps
    .filter(({ reason }) => reason.includes("--print-role"))
    .map(({ topic }) => topic);
  expect([...new Set(refused)]).toEqual([
    "ownership",
    "nodes",
    "add-ons",
    "webhooks",
    "stored-versions",
    "deprecated-calls",
  ]);
});

test("the role that it prints only reads, and is enough for all but asking kubelets", async () => {
  const { stdout: role } = await inventory("--print-role");
  expect(new Set(role.match(/verbs:\n(?: +- \w+\n)+/g).flatMap((verbs) => verbs.match(/(?<=- )\w+/g)))).toEqual(
    new Set(["list", "get"]),
  );
  expect(role).not.toMatch(/secrets|proxy|\*/);
  expect(
    await cluster.kubectl(["create", "--filename=-"], role.replaceAll("plimsoll:inventory", "risk-officers")),
  ).toSucceed();

  const result = await inventory("--context=read/only", "--format=json");
  expect(result).toSucceed();
  const [seen] = JSON.parse(result.stdout).clusters;
  const apartFromCgroups = ({ nodes, gaps, ...rest }) => ({
    ...{ ...rest, context: "", takenAt: "" },
    nodes: nodes.map((one) => ({ ...one, cgroup: "", cgroupFrom: "" })),
    gaps: gaps.filter(({ topic }) => topic !== "cgroups"),
  });
  expect(apartFromCgroups(seen)).toEqual(apartFromCgroups(prod));
  expect(seen.gaps).toContainEqual({ topic: "cgroups", reason: expect.stringContaining("nodes/proxy") });
});

test("a node's own text drives neither a terminal nor a spreadsheet", async () => {
  const [table, csv] = await Promise.all([inventory(), inventory("--format=csv")]);
  expect(table).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^prod: v1\.37\.2, .*2027-10-28, owned by platform\n[^]*CONTROL GAP/),
  });
  expect(table.stdout + csv.stdout).not.toContain("\u001b");
  expect(csv.stdout).toMatch(/^prod,node,old,v1\.36\.3,.*,"'=cmd .*,v1,ipvs,\r$/m);
});

test("Ansible loads it, keeps two clusters' nodes apart, and runs no node's text as a template", async () => {
  const [python] = await obtain([pythonWithAnsible]);
  writeFiles(cluster.folder, { "hosts.yaml": (await inventory("--all-contexts", "--format=ansible")).stdout });
  const env = { HOME: cluster.folder, LC_ALL: "C.UTF-8", ANSIBLE_INVENTORY_UNPARSED_FAILED: "true" };
  const ansible = (program: string, ...args: string[]) =>
    run(python, [join(dirname(python), program), "--inventory=hosts.yaml", ...args], { cwd: cluster.folder, env });

  const listed = await ansible("ansible-inventory", "--list");
  expect(listed).toMatchObject({ exitCode: 0, stderr: "" });
  expect(JSON.parse(listed.stdout)).toMatchObject({
    cluster_prod: { hosts: ["down_prod", "new_prod", "old_prod", "silent_prod"] },
    role_control_plane: { hosts: ["new_prod", "new_read_only"] },
    _meta: {
      hostvars: {
        new_prod: {
          ansible_host: "10.0.0.11",
          kubernetes_node: "new",
          kubernetes_cgroup: "v2",
          kubernetes_ready: true,
        },
      },
    },
  });
  const shown = await ansible(
    "ansible",
    "old_prod",
    "--connection=local",
    "--module-name=debug",
    "--args=msg={{ kubernetes_image }}",
  );
  expect(shown.stdout).toContain("{{ lookup(");
});
