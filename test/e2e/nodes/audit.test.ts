import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../tools/checkout";
import { Sandbox } from "../hosts/support";
import { plimsollCommand, writeFiles } from "../../support";
import { startClosedCluster } from "./support/closed-network";
import { HOST_AUDIT, kubeProxy, node, record } from "./support/fleet";
import { HARDENED, realConfigz } from "./support/real-configz";

// The API server and its node proxy are real. The kubelets' /configz is a recording of the real one, and ssh is a stand-in.

const STAND_IN_SSH = `#!/bin/bash
cd "\${0%/*}/.." && mkdir -p calls && printf '%s\\n' "$@" >>"calls/\${*: -2:1}"
[[ ! -e hosts/\${*: -2:1}.hangs ]] || exec sleep 60
cat "hosts/\${*: -2:1}" 2>/dev/null || { printf 'A banner\\n\\nHost key verification failed.\\r\\n' >&2; exit 255; }`;

const ESCAPES = "\x1b[2J\x9b2J\rclean";
const NO_CONTROL_CHARACTER = /^[\n\P{Cc}]*$/u;

let cluster;
/** One audit of every pool, since each run takes seconds to load the Kubernetes client. */
let whole;
afterAll(() => cluster?.stop());

beforeAll(async () => {
  const [hardened, opened] = [realConfigz(HARDENED), realConfigz(HARDENED, "--read-only-port=10255")];
  cluster = await startClosedCluster();
  const managed = (name, pool, address, changes?) => [node(name, pool, address, changes), record(name, pool, address)];
  const items = [
    ...managed("good-1", "good", "10.0.0.11"),
    node("good-auto", "good", "10.0.0.12"),
    ...managed("drifted-1", "drifted", "10.0.0.21", {
      labels: { tier: "cpu", "plimsoll/pool": undefined },
      spec: { taints: [] },
      status: {
        conditions: [{ type: "Ready", status: "False", message: `PLEG is down${ESCAPES}` }],
        nodeInfo: { kubeletVersion: "v1.37.3" },
      },
    }),
    record("drifted-gone", "drifted", "10.0.0.22"),
    ...["refuses", "hangs", "chatters"].flatMap((name, at) => managed(name, "unseen", `10.0.0.3${at}`)),
    node("odd-address", "odd", "-V"),
    node("odd-claim", "odd", "10.0.0.11"),
    record("odd-claim", "odd", "10.0.0.41"),
    node("outsider", undefined, "10.0.0.51"),
    ...kubeProxy("good-1", ""),
    ...kubeProxy("drifted-1", "0.0.0.0:10249"),
  ];
  const list = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  expect(await cluster.kubectl(["create", "--validate=false", "--filename=-"], list)).toSucceed();
  const running = ["--namespace=kube-system", "--subresource=status", '--patch={"status":{"phase":"Running"}}'];
  expect(await cluster.kubectl(["patch", "pod", "kube-proxy-good-1", "kube-proxy-drifted-1", ...running])).toSucceed();

  const hardenedConfigz = await hardened;
  writeFiles(cluster.folder, {
    "bin/ssh": STAND_IN_SSH,
    ...Object.fromEntries([11, 12, 30, 31].map((last) => [`configz/10.0.0.${last}`, hardenedConfigz])),
    ...Object.fromEntries(["10.0.0.11", "10.0.0.12", "good-1"].map((host) => [`hosts/${host}`, HOST_AUDIT])),
    "configz/10.0.0.21": await opened,
    "hosts/10.0.0.21": `${HOST_AUDIT}baseline d0\ndrift sysctls: kernel.panic is 0.${ESCAPES}\nunfinished failed\n`,
    "hosts/10.0.0.31.hangs": "",
    "hosts/10.0.0.32": "This account is currently not available.\n",
  });
  chmodSync(join(cluster.folder, "bin/ssh"), 0o755);

  const result = await audit("--format=json", "--timeout=3");
  expect(result.stderr).toBe("");
  whole = { ...result, ...JSON.parse(result.stdout), calls: calls() };
});

function audit(...args) {
  const env = { PATH: `${cluster.folder}/bin:${process.env.PATH}`, KUBECONFIG: cluster.kubeconfig };
  return cluster.inside(process.execPath, [plimsollCommand, "nodes", "audit", ...args], { env, cwd: cluster.folder });
}

/** The arguments of each ssh since this was last asked, by destination. */
function calls() {
  const folder = join(cluster.folder, "calls");
  const read = (name) => [name, readFileSync(join(folder, name), "utf8").trimEnd().split("\n")];
  const made = existsSync(folder) ? Object.fromEntries(readdirSync(folder).map(read)) : {};
  rmSync(folder, { recursive: true, force: true });
  return made;
}

const inPool = (name) => whole.nodes.filter(({ pool }) => pool === name);
const said = (remarks) => remarks.map(({ part, message }) => `${part}: ${message}`);

test("a pool that is as its records say is clean, to a user with only the documented rights", async () => {
  const rbac = /```yaml\n(apiVersion: rbac[^`]*name: plimsoll-nodes-audit[^`]*)```/.exec(
    readFileSync(join(checkout, "docs/cli.md"), "utf8"),
  )[1];
  const account = { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "auditor" } };
  const forAccount = rbac.replace(
    /^subjects:.*/gm,
    "subjects: [{ kind: ServiceAccount, name: auditor, namespace: default }]",
  );
  expect(await cluster.kubectl(["create", "--filename=-"], JSON.stringify(account))).toSucceed();
  const token = (await cluster.kubectl(["create", "token", "auditor"])).stdout.trim();
  const kubeconfig = {
    ...JSON.parse(readFileSync(cluster.kubeconfig, "utf8")),
    users: [{ name: "admin", user: { token } }],
  };
  writeFiles(cluster.folder, { auditor: JSON.stringify(kubeconfig) });

  const refused = await audit("--kubeconfig=auditor");
  expect(refused).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining("cannot list resource") });

  expect(await cluster.kubectl(["create", "--filename=-"], forAccount)).toSucceed();
  expect(await audit("--kubeconfig=auditor", "--pool=good")).toMatchObject({
    exitCode: 0,
    stdout: `good-1 (pool good): clean
  CIS: 22 pass, 0 fail, 3 not applicable, 0 undetermined
good-auto (pool good, no record): clean
  CIS: 21 pass, 0 fail, 3 not applicable, 1 undetermined (4.3.1)

2 nodes in "test": 2 clean, 0 failed, 0 not inspected.
`,
  });
});

test("every kind of drift is named, with the fix, and no node can drive the terminal", async () => {
  const text = await audit("--pool=drifted");
  const [drifted, gone] = inPool("drifted");
  expect(said(drifted.drift)).toEqual([
    `node: It is not Ready: PLEG is down${ESCAPES}`,
    "version: The kubelet is 1.37.3, and should be 1.37.2.",
    "labels: plimsoll/pool=drifted is missing.",
    'labels: tier is "cpu", and should be "gpu".',
    "taints: gpu=h100:NoSchedule is missing.",
    "kubelet: readOnlyPort is 10255, and should be 0.",
    "baseline: A change of the host is unfinished: failed",
    "baseline: The host last applied other settings than its record names.",
    `sysctls: kernel.panic is 0.${ESCAPES}`,
  ]);
  expect(drifted.cis.filter(({ status }) => status === "fail").map(({ id }) => id)).toEqual(["4.2.4", "4.3.1"]);
  expect(said(gone.drift)).toEqual(["node: Its Node is gone."]);
  expect(text.stdout).toMatch(/Fix: Change the `revision` of "drifted", and run `pulumi up`\.\n$/);
  for (const result of [whole, text])
    expect(result).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(NO_CONTROL_CHARACTER) });
});

test("a host or a kubelet that gives no answer is not inspected, and never clean", () => {
  const nodes = inPool("unseen");
  expect(Object.fromEntries(nodes.map(({ name, notInspected }) => [name, said(notInspected)]))).toEqual({
    refuses: ["host: ssh to 10.0.0.30 failed: Host key verification failed."],
    hangs: [expect.stringMatching(/^host: 10\.0\.0\.31 did not finish in 3 s/)],
    chatters: [expect.stringMatching(/^kubelet: .* answered 503/), "host: 10.0.0.32 answered, but not with an audit."],
  });
  expect(nodes[0].cis.filter(({ status }) => status !== "undetermined")).toEqual([]);
  expect(nodes.map(({ status }) => status)).toEqual(Array(3).fill("not-inspected"));
});

test("a host whose audit ends before the kubelet's files is not clean", async () => {
  writeFiles(cluster.folder, { "hosts/10.0.0.12": HOST_AUDIT.replace(/^file [^]*/m, "") });
  const result = await audit("good-auto");
  writeFiles(cluster.folder, { "hosts/10.0.0.12": HOST_AUDIT });
  expect(result).toMatchObject({ exitCode: 2, stdout: expect.stringContaining("some controls were not judged") });
});

test("a Node outside every pool is left out", () => {
  expect(whole.nodes.map(({ name }) => name)).not.toContain("outsider");
  expect(whole.summary).toEqual({ nodes: 9, clean: 2, failed: 3, notInspected: 4 });
});

test("--no-ssh reaches no host, and is not clean", async () => {
  calls();
  const result = await audit("--no-ssh", "good-1");
  expect(result).toMatchObject({
    exitCode: 2,
    stdout: expect.stringMatching(/^good-1 \(pool good\): not inspected\n/),
  });
  expect(calls()).toEqual({});
});

test("ssh is not given an address that is no address, or one that the record does not name", () => {
  const nodes = inPool("odd");
  for (const { notInspected } of nodes)
    expect(said(notInspected)).toContainEqual(expect.stringMatching(/no InternalIP/));
  expect(said(nodes[1].drift)).toEqual(["node: Its address is 10.0.0.11, which its record does not name."]);
  expect(Object.keys(whole.calls)).toEqual([11, 12, 21, 30, 31, 32].map((last) => `10.0.0.${last}`));
  expect(whole.calls["10.0.0.11"].filter((word) => word === "--")).toHaveLength(1);
});

test("ssh gets the user's choices, and a command that uses sudo for anyone but root", async () => {
  writeFiles(cluster.folder, { key: "", config: "" });
  const choices = ["--ssh-by-name", "--ssh-user=ops", "--ssh-identity=key", "--ssh-config=config"];
  expect(await audit("good-1", ...choices)).toSucceed();
  const args = calls()["good-1"];
  expect(args.slice(0, -1).join(" ")).toMatch(/^-o BatchMode=yes .* -l ops -i key -F config -- good-1$/);
  expect(args.join(" ")).not.toMatch(/HostKey|KnownHosts/i);

  const host = await Sandbox.start({ files: { "/usr/local/sbin/plimsoll-node": '#!/bin/sh\necho "ran $*"' } });
  try {
    chmodSync(host.path("/usr/local/sbin/plimsoll-node"), 0o755);
    expect([(await host.run(args.at(-1))).stdout, host.calls()]).toEqual(["ran audit\n", []]);
    host.standIn("id", "echo 1000");
    expect((await host.run(args.at(-1))).stdout).toBe("ran audit\n");
    expect(host.calls()).toContain("sudo -n /usr/local/sbin/plimsoll-node audit");
  } finally {
    await host.stop();
  }
});
