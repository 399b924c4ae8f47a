import { gunzipSync } from "node:zlib";
import { load } from "js-yaml";
import { NodePool } from "../../../../index";
import { CLUSTER_CA, JOIN_TOKEN } from "../support/host-answers";
import { deploy, valueOf, type Json } from "../support/mocks";
import { fullPool, minimalPool, SECRETS } from "../support/node-examples";
import { filesIn, valueIn } from "../support/payloads";

async function userDataOf(args: Json) {
  const run = await deploy(() => new NodePool("pool", args));
  const text = await valueOf(run.result.userData);
  const config = load(text) as Json;
  const compressed = Buffer.from(await valueOf(run.result.userDataGzipBase64), "base64");
  return { run, text, config, compressed, files: filesIn(config.write_files[0].content) };
}

let full: Json;
beforeAll(async () => {
  full = await userDataOf({ ...fullPool, hosts: { new: fullPool.hosts.new } });
});

test("it is a cloud-config that runs a file which only root can read, and then removes it", () => {
  const path = "/run/plimsoll-first-boot";
  expect(full.text).toMatch(/^#cloud-config\n/);
  expect(full.config).toEqual({
    write_files: [{ path, permissions: "0600", content: expect.stringMatching(/\nend\n$/) }],
    runcmd: [`bash -s host/first-boot.sh <${path}`, `rm ${path}`],
  });
  expect(gunzipSync(full.compressed).toString()).toBe(full.text);
});

test("it has the settings of the hosts that are reached over SSH", () => {
  for (const name of ["version", "kubelet.json", "sysctls", "firewall.nft", "ca-certificates", "rsyslog.conf"]) {
    expect(full.files[`values/${name}`]).toBe(valueIn(full.run, "pool:new:start", name));
  }
});

test("it pins the cluster's CA and says how to get a token, but holds no token and no login key", () => {
  const [{ cluster }] = JSON.parse(full.files["values/discovery.json"]).clusters;
  expect(atob(cluster["certificate-authority-data"])).toBe(CLUSTER_CA);
  expect(full.files["values/token-command"]).toBe("/usr/local/bin/read-secret\njoin token\n");
  const secrets = [JOIN_TOKEN, SECRETS.hosts, SECRETS.bastion, SECRETS.controlPlane];
  expect(secrets.filter((secret) => full.text.includes(secret))).toEqual([]);
});

test("it holds no Zabbix key, only the command that prints one", () => {
  expect(full.text).not.toContain(SECRETS.zabbix);
  expect(Object.values(full.files).filter((text) => text.includes(SECRETS.zabbix))).toEqual([]);
  expect(full.files["values/zabbix-key-command"]).toBe("/usr/local/bin/read-secret\nzabbix key\n");
  expect(full.files["values/zabbix.conf"]).toContain("TLSAccept=psk");
});

test("a machine that cannot fetch the Zabbix key gets no agent from it, rather than one without encryption", async () => {
  const { files } = await userDataOf({ ...minimalPool, zabbix: fullPool.zabbix });
  expect(Object.keys(files).filter((path) => path.startsWith("values/zabbix"))).toEqual([]);
  const plain = await userDataOf({ ...minimalPool, zabbix: { servers: ["zabbix.example.com"] } });
  expect(plain.files["values/zabbix.conf"]).toContain("Server=zabbix.example.com");
});

test("a machine registers with the taints, and with those labels that a kubelet may set", () => {
  expect(JSON.parse(full.files["values/join.json"]).nodeRegistration).toMatchObject({
    taints: fullPool.taints,
    kubeletExtraArgs: [{ name: "node-labels", value: "example.com/tier=gold,plimsoll/pool=pool" }],
  });
});

test("without autoscaled, a machine does not join", async () => {
  const { files } = await userDataOf(minimalPool);
  expect(Object.keys(files).filter((path) => /^values\/(?:version|join|token)/.test(path))).toEqual(["values/version"]);
});

test("compressed, it suits a cloud that takes 64 KB of base64", () => {
  expect(full.compressed.toString("base64").length).toBeLessThan(65_536);
});
