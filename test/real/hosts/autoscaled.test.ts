// One machine that Pulumi never logs in to. Debian's cloud-init gives it a pool's user data, with every optional part.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { connect, createServer } from "node:tls";
import { HOST_ADDRESS } from "../../../tools/nodes/network";
import { firewall } from "./scenarios/joining";
import { configzOf, expectInService, nodeOf, on } from "./scenarios/observe";
import { controlPlane, labPackageSources, Stack } from "./scenarios/stack";
import { cluster, eventually, lab, LabGuest, startGuest } from "./support";

const TOKEN = "scaled.0123456789abcdef";
const ZABBIX_KEY = "ab".repeat(32);
const SEED = "/var/lib/cloud/seed/nocloud";

const guest = new LabGuest("scaled");
const stack = new Stack("autoscaled");

const pool = {
  ...labPackageSources,
  version: lab.versions.current,
  controlPlane,
  hosts: {},
  labels: { tier: "burst", "node-role.kubernetes.io/worker": "" },
  taints: [{ key: "example.com/burst" }],
  autoscaled: {
    joinTokenCommand: ["cat", "/root/join token"],
    zabbixKeyCommand: ["cat", "/root/zabbix key"],
    addressRanges: ["10.0.0.0/24"],
  },
  firewall,
  logShipping: { address: "lab.example" },
  zabbix: { servers: [HOST_ADDRESS], psk: ZABBIX_KEY, pskIdentity: "lab" },
};

const bootstrapToken = {
  apiVersion: "v1",
  kind: "Secret",
  metadata: { name: "bootstrap-token-scaled", namespace: "kube-system" },
  type: "bootstrap.kubernetes.io/token",
  stringData: {
    "token-id": TOKEN.split(".")[0],
    "token-secret": TOKEN.split(".")[1],
    "usage-bootstrap-authentication": "true",
    "auth-extra-groups": "system:bootstrappers:kubeadm:default-node-token",
  },
};

let shipped = "";
const collector = createServer(
  { cert: readFileSync(join(lab.keys, "server.crt")), key: readFileSync(join(lab.keys, "server.key")) },
  (socket) => {
    socket.on("data", (data) => (shipped += data)).on("error", () => socket.destroy());
    // A discarded guest never closes its connection, which would keep the run from ending.
    socket.unref();
  },
);

/** A passive check, as a Zabbix server makes one. */
async function askZabbix(item: string, key: string): Promise<string> {
  const pskCallback = () => ({ identity: "lab", psk: Buffer.from(key, "hex") });
  const security = {
    pskCallback,
    ciphers: "PSK",
    maxVersion: "TLSv1.2",
    checkServerIdentity: () => undefined,
  } as const;
  const socket = connect({ host: guest.facts.address, port: 10050, ...security });
  const header = Buffer.from("ZBXD\x01".padEnd(13, "\0"));
  header.writeUInt32LE(item.length, 5);
  socket.write(Buffer.concat([header, Buffer.from(item)]));
  return (await text(socket)).slice(header.length);
}

beforeAll(async () => {
  await once(collector.listen(6514, HOST_ADDRESS), "listening");
  await startGuest(guest.name, { cgroup: "v1" });
  await on(guest, "apt-get update && apt-get install --yes --no-install-recommends cloud-init");
  await on(guest, `echo ${HOST_ADDRESS} lab.example >>/etc/hosts; cat >'/root/join token'`, TOKEN);
  await on(guest, "cat >'/root/zabbix key'", ZABBIX_KEY);
  const settings = { datasource_list: ["NoCloud"], network: { config: "disabled" }, ssh_deletekeys: false };
  const asItIs = { preserve_hostname: true, apt: { preserve_sources_list: true }, users: [], disable_root: false };
  await on(guest, "cat >/etc/cloud/cloud.cfg.d/99-lab.cfg", JSON.stringify({ ...settings, ...asItIs }));
  expect(await cluster.apply(bootstrapToken)).toSucceed();
});

afterAll(async () => {
  collector.close();
  await guest.discard();
  await cluster.kubectl(["delete", "node/scaled", "secret/bootstrap-token-scaled", "--namespace=kube-system"]);
  expect(await stack.project.destroy("--skip-preview")).toSucceed();
});

test("a machine on cgroup v1 boots from the user data, comes back on v2 and joins", async () => {
  expect(await stack.up({ pools: { burst: pool } })).toSucceed();
  const { userData } = JSON.parse((await stack.project.pulumi("stack", "output", "--json", "--show-secrets")).stdout);
  await on(guest, `mkdir -p ${SEED} && cd ${SEED} && echo instance-id: scaled >meta-data && cat >user-data`, userData);

  await guest.ssh("systemctl reboot");

  await eventually(() => on(guest, "grep -xE 'done|failed' /var/lib/plimsoll/node/change/state"), 2400);
  expect(await on(guest, "cd /var/lib/plimsoll/node/change && cat log state")).toMatch(/Joining as scaled.\ndone$/);
  await eventually(() => expectInService(guest, lab.versions.current));
  expect(await on(guest, "stat -fc %T /sys/fs/cgroup")).toBe("cgroup2fs");
  const { metadata, spec } = await nodeOf(guest);
  expect(metadata.labels).toMatchObject({ tier: "burst", "plimsoll/pool": "burst" });
  expect(spec.taints).toContainEqual({ key: "example.com/burst", effect: "NoSchedule" });
  expect(await on(guest, "plimsoll-node audit")).not.toMatch(/^(drift|unfinished) /m);
});

test("its serving certificate is approved", () =>
  eventually(async () => expect((await configzOf(guest)).serverTLSBootstrap).toBe(true)));

test("its journal, audit log and pods' logs reach the collector over TLS", async () => {
  await on(guest, "logger --tag lab a line for the journal; touch /etc/kubernetes/touched");
  await eventually(async () => {
    expect(shipped).toMatch(/ scaled lab .*a line for the journal/);
    expect(shipped).toMatch(/\/var\/log\/audit\/audit.log [^<]*\/etc\/kubernetes\/touched/);
    expect(shipped).toMatch(/\/var\/log\/pods\/kube-system_kube-proxy-/);
  });
});

test("its Zabbix agent answers to the key, and to no other", async () => {
  await eventually(async () => expect(await askZabbix("agent.hostname", ZABBIX_KEY)).toBe(guest.name));
  // It hangs up, with or without an alert.
  expect(await askZabbix("agent.hostname", "cd".repeat(32)).catch(() => "")).toBe("");
});
