import { join } from "node:path";
import { runAdminStep } from "../../../components/cluster/steps/step";
import { cluster, mustRun, scratchFolder, type Json } from "../../support";
import { files } from "../../support/control-plane/options";
import { Engine, Sandbox } from "./support";

const HOME = "/var/lib/plimsoll/approver";
const TIMER = "/etc/systemd/system/plimsoll-approver.timer";
const OURS = { "test/file": "approver" };

let host: Sandbox;
let engine: Engine;
let key: string;
let requestCount = 0;

const on = {
  host: { address: "control-plane", port: 22 },
  ssh: { user: "root", acceptAnyHostKey: true },
  kubeconfig: "/etc/kubernetes/admin.conf",
};
const install = (...pools: string[]) =>
  engine.up(() =>
    pools.map((pool) => runAdminStep(pool, { on, script: "approver/install.sh", runsOnDelete: true }, {})),
  );
const approve = (node = "") => host.run(`cd ${HOME}/clusters/* && bash scripts/approver/approve.sh ${node}`);

const list = (items: object[]) => JSON.stringify({ apiVersion: "v1", kind: "List", items });
const create = async (items: object[], ...flags: string[]) =>
  expect(await cluster.kubectl(["create", "--filename=-", "--validate=false", ...flags], list(items))).toSucceed();

const record = (name: string, pool: string, data: object) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, namespace: "kube-system", labels: { ...OURS, "plimsoll/pool": pool, "plimsoll/pool-id": "1" } },
  data,
});
const node = (name: string, pool: string | undefined, ...addresses: string[]) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels: { ...OURS, "plimsoll/pool": pool } },
  spec: { unschedulable: true },
  // KWOK replaces a list that has no host name.
  status: {
    addresses: [{ type: "Hostname", address: name }, ...addresses.map((address) => ({ type: "InternalIP", address }))],
  },
});

const serviceIp = async () => (await cluster.get("service", "kubernetes")).spec.clusterIP;

interface Request {
  readonly names: string;
  readonly subject?: string;
  readonly usages?: string[];
  readonly signerName?: string;
  readonly edit?: (pem: string) => string;
}

/** Makes the requests as that node, and returns their names. */
async function request(node: string, requests: Request[], group = "system:nodes"): Promise<string[]> {
  const items = await Promise.all(
    requests.map(async ({ names, subject = `/O=system:nodes/CN=system:node:${node}`, edit, ...spec }) => {
      const args = ["req", "-new", "-key", key, "-subj", subject, "-addext", `subjectAltName=${names}`];
      const pem = await mustRun("openssl", args);
      return {
        apiVersion: "certificates.k8s.io/v1",
        kind: "CertificateSigningRequest",
        metadata: { name: `approver-${++requestCount}`, labels: OURS },
        spec: {
          request: Buffer.from(edit?.(pem) ?? pem).toString("base64"),
          signerName: "kubernetes.io/kubelet-serving",
          usages: ["digital signature", "server auth"],
          ...spec,
        },
      };
    }),
  );
  const groups = [group, "system:masters"].map((name) => `--as-group=${name}`);
  // The proxy that records warnings would join the groups into one.
  const direct = `--kubeconfig=${join(cluster.folder, files.directKubeconfig)}`;
  await create(items, direct, `--as=system:node:${node}`, ...groups);
  return items.map(({ metadata }) => metadata.name);
}

/** A list of names that OpenSSL's own syntax cannot spell. */
function rawDnsName(name: string): string {
  return `DER:${Buffer.from([0x30, name.length + 2, 0x82, name.length, ...Buffer.from(name)]).toString("hex")}`;
}

beforeAll(async () => {
  key = join(scratchFolder(), "key.pem");
  await mustRun("openssl", ["genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256", "-out", key]);
  host = await Sandbox.start({ cluster, standIns: { systemctl: "", kubectl: 'exec /programs/kubectl "$@"' } });
  engine = new Engine({ "control-plane": host });
  await create([
    record("plimsoll-node-known", "fixed", { node: "known", names: "known\nKnown.example.com\n10.1.0.9\nfd00:1::9\n" }),
    record("plimsoll-node-plane", "plane", { node: "plane", role: "control-plane", names: "127.0.0.1" }),
    record("plimsoll-node-liar", "fixed", { node: "liar", role: "worker", names: `127.0.0.1\n${await serviceIp()}` }),
    record("plimsoll-pool-auto", "auto", { addressRanges: "10.1.0.0/22\nfd00:1::/63\n127.0.0.0/8", domains: "a.test" }),
    node("known", "auto", "10.1.0.10"),
    node(
      "scaled",
      "auto",
      "10.1.3.1",
      "fd00:1:0:1::1",
      "10.1.4.1",
      "fd00:1:0:2::1",
      "10.1.0.9",
      "10.1.0.2",
      "127.0.0.1",
    ),
    node("neighbour", "auto", "10.1.0.2"),
    node("kubernetes", "auto"),
    node("unranged", "fixed", "10.1.0.3"),
    node("poolless", undefined, "10.1.0.4"),
  ]);
  expect(await install("a", "b")).toSucceed();
});

afterAll(async () => {
  await cluster.kubectl(["delete", "nodes,csr,configmaps", "--namespace=kube-system", "--selector=test/file=approver"]);
  await host.stop();
});

it("starts a timer, whose pass costs one call when nothing is pending", async () => {
  expect(host.calls()).toContain("systemctl enable --quiet --now plimsoll-approver.timer");
  const service = host.read(TIMER.replace("timer", "service"));
  const [folder, command] = ["WorkingDirectory", "ExecStart"].map((key) => service.match(`${key}=(.*)`)![1]);
  expect(await host.run(`cd ${folder} && ${command}`)).toMatchObject({ exitCode: 0, output: "" });
  expect(host.calls().filter((line) => line.startsWith("kubectl "))).toHaveLength(1);
});

it("approves the names that a node is entitled to, and says why it leaves the rest", async () => {
  const APPROVED = undefined;
  const cases: Record<string, [Request, string | undefined][]> = {
    known: [
      [{ names: "DNS:known,DNS:known.EXAMPLE.com,IP:10.1.0.9,IP:fd00:1:0::9" }, APPROVED],
      [{ names: "critical,IP:10.1.0.9", usages: ["key encipherment", "digital signature", "server auth"] }, APPROVED],
      // It is in the Node's status and in a pool's range, but the record decides.
      [{ names: "IP:10.1.0.9,IP:10.1.0.10" }, "10.1.0.10, which is not among the names in the ConfigMap"],
      [{ names: "DNS:10.1.0.9" }, "10.1.0.9, which is not among"],
      [{ names: "DNS:*.example.com" }, '"*.example.com", which is not a host\'s name'],
      [{ names: rawDnsName("known, DNS:known") }, '"known, DNS:known", which is not'],
      [{ names: rawDnsName("known\n") }, '"known?", which is not'],
      [{ names: rawDnsName("$(touch /ran)") }, '"$(touch /ran)", which is not'],
      [{ names: "DNS:known,URI:https://known" }, "neither a DNS name nor an IP address"],
      [{ names: "DNS:known", subject: "/O=system:nodes/CN=system:node:scaled" }, "its subject is"],
      [{ names: "DNS:known", subject: "/O=system:masters/CN=system:node:known" }, "its subject is"],
      [{ names: "DNS:known", usages: ["digital signature", "server auth", "client auth"] }, "its usages"],
      [{ names: "DNS:known", usages: ["digital signature"] }, "its usages"],
      [{ names: "DNS:known", edit: (pem) => pem + pem }, "not one PEM block"],
    ],
    scaled: [
      [{ names: "DNS:scaled,DNS:scaled.a.test,IP:10.1.3.1,IP:fd00:1:0:1::1" }, APPROVED],
      [{ names: "IP:10.1.4.1" }, "10.1.4.1, which is outside the address ranges of the pool auto"],
      [{ names: "IP:fd00:1:0:2::1" }, "fd00:1:0:2:0:0:0:1, which is outside"],
      [{ names: "IP:10.1.3.2" }, "10.1.3.2, which is not an address of that Node"],
      [{ names: "IP:10.1.0.9" }, "10.1.0.9, which belongs to the node known"],
      [{ names: "IP:::ffff:10.1.0.2" }, "10.1.0.2, which belongs to the node neighbour"],
      [{ names: "IP:127.0.0.1" }, "127.0.0.1, which belongs to the API server"],
      [{ names: "DNS:scaled.b.test" }, "scaled.b.test, which is not the node's name"],
    ],
    plane: [[{ names: "IP:127.0.0.1" }, APPROVED]],
    liar: [
      [{ names: "IP:127.0.0.1" }, "127.0.0.1, which belongs to the API server"],
      [{ names: `IP:${await serviceIp()}` }, "which belongs to the API server"],
    ],
    kubernetes: [[{ names: "DNS:kubernetes" }, "kubernetes, which belongs to the API server"]],
    unranged: [[{ names: "DNS:unranged" }, "the pool fixed has no address ranges"]],
    poolless: [[{ names: "DNS:poolless" }, "has no record and is in no pool"]],
  };
  const expected = new Map<string, string | undefined>();
  for (const [name, each] of Object.entries(cases)) {
    const requests = each.map(([request]) => request);
    for (const [index, made] of (await request(name, requests)).entries()) expected.set(made, each[index][1]);
  }
  expected.set((await request("known", [{ names: "DNS:known" }], "staff"))[0], "not in the group system:nodes");
  const [otherSigner] = await request("known", [{ names: "DNS:known", signerName: "example.com/other" }]);

  const pass = await approve();
  expect(pass).toSucceed();
  const { items } = await cluster.get("csr", "--selector=test/file=approver");
  const conditionsOf = (name: string) => items.find(({ metadata }: Json) => metadata.name === name).status.conditions;
  for (const [name, reason] of expected) {
    expect(pass.stderr.split("\n").find((line) => line.includes(` ${name} `))).toContain(reason ?? "Approved");
    expect(conditionsOf(name)).toEqual(reason ? undefined : [expect.objectContaining({ type: "Approved" })]);
    expect(pass.stdout).toContain(`${reason ? "pending" : "approved"} ${name}\n`);
  }
  expect(conditionsOf(otherSigner)).toBeUndefined();
  expect(host.has("/ran")).toBe(false);
});

it("looks at one node's requests when it is named", async () => {
  const [[name]] = await Promise.all([
    request("neighbour", [{ names: "DNS:neighbour" }]),
    request("known", [{ names: "DNS:known" }]),
  ]);
  expect((await approve("neighbour")).stdout).toBe(`approved ${name}\n`);
  expect((await approve("neighbour")).output).toBe("");
});

it("stays installed until the last record has gone", async () => {
  expect((await install("b")).output).toContain("stays");
  expect(host.read(TIMER)).toContain("OnUnitInactiveSec=30");

  await cluster.kubectl(["delete", "configmaps", "--namespace=kube-system", "--selector=plimsoll/pool-id"]);
  expect(await engine.destroy()).toSucceed();
  expect(host.calls()).toContain("systemctl disable --quiet --now plimsoll-approver.timer");
  expect([HOME, TIMER].filter((path) => host.has(path))).toEqual([]);
});
