import * as pulumi from "@pulumi/pulumi";
import { NodePool } from "../../../../index";
import { ROOT_TO_2036 } from "../../policy-pack/support/identity";
import { codesOf, deploy, faultsOf, type Json } from "../support/mocks";
import { fullPool, hostKey, minimalPool } from "../support/node-examples";

const create = (args: Json) => new NodePool("pool", { ...minimalPool, ...args });
const host = (fields: Json) => ({ hosts: { a: { address: "10.20.1.1", hostKey, ...fields } } });
const twoHosts = (a: Json, b: Json) => ({ hosts: { a: { hostKey, ...a }, b: { hostKey, ...b } } });

beforeAll(() => deploy(() => undefined));

test.each([
  [{ version: "1.37" }, "version: invalid-value"],
  [{ version: "1.30.14" }, "version: invalid-value"],
  [{ containerdVersion: "1.7" }, "containerdVersion: invalid-value"],
  [{ hosts: pulumi.output({}) }, "hosts: not-known-at-preview"],
  [{ hosts: { "a; reboot": minimalPool.hosts.a } }, 'hosts["a; reboot"]: invalid-value'],
  [host({ address: "10.20.1.1:22" }), "hosts.a.address: invalid-value"],
  [host({ hostKey: "ssh-rsa AAAA" }), "hosts.a.hostKey: invalid-value"],
  [host({ hostKey: `10.20.1.1 ${hostKey}` }), "hosts.a.hostKey: invalid-value"],
  [host({ nodeName: "$(reboot)" }), "hosts.a.nodeName: invalid-value"],
  [host({ nodeIp: "10.0.0.1 --v=9" }), "hosts.a.nodeIp: invalid-value"],
  [host({ certificateNames: ["a\nb"] }), "hosts.a.certificateNames[0]: invalid-value"],
  [twoHosts({ address: "x" }, { address: "x" }), "hosts.b.address: duplicate"],
  [twoHosts({ address: "x", nodeName: "n" }, { address: "y", nodeName: "n" }), "hosts.b.nodeName: duplicate"],
  [{ ssh: { privateKey: "~/.ssh/id_ed25519" } }, "ssh.privateKey: invalid-value"],
  [{ labels: { "plimsoll/pool": "other" } }, 'labels["plimsoll/pool"]: reserved'],
  [{ labels: { tier: "`reboot`" } }, "labels.tier: invalid-value"],
  [{ taints: [{ key: "a", effect: "Never" }] }, "taints[0].effect: invalid-value"],
  [{ taints: [{ key: "a", value: "1" }, { key: "a" }] }, "taints[1].key: duplicate"],
  [{ maxUnavailable: 0 }, "maxUnavailable: out-of-range"],
  [{ maxUnavailable: pulumi.output(2) }, "maxUnavailable: not-known-at-preview"],
  [{ kubeletConfig: "maxPods: [" }, "kubeletConfig: invalid-value"],
  [{ kubeletConfig: "- maxPods" }, "kubeletConfig: invalid-value"],
  [{ kubeletConfig: "kind: Pod" }, "kubeletConfig: invalid-value"],
  [{ kubeletFlags: { "--v": "2" } }, 'kubeletFlags["--v"]: invalid-value'],
  [{ kubeletFlags: { "config-dir": "/tmp" } }, "kubeletFlags.config-dir: reserved"],
  [{ kubeletFlags: { v: '2" ExecStart=x' } }, "kubeletFlags.v: invalid-value"],
  [{ kernelModules: ["--all"] }, "kernelModules[0]: invalid-value"],
  [{ sysctls: { "../../etc/passwd": "1" } }, 'sysctls["../../etc/passwd"]: invalid-value'],
  [{ sysctls: { "vm.swappiness": "1\nkernel.panic = 0" } }, 'sysctls["vm.swappiness"]: invalid-value'],
  [{ sysctls: { "kernel.panic": "0" } }, 'sysctls["kernel.panic"]: conflict'],
  [{ auditRules: ["-e 2"] }, "auditRules[0]: invalid-value"],
  [{ auditd: false, auditRules: ["-w /etc/ssh"] }, "auditRules: conflict"],
  [{ packages: { kubernetesUrl: "https://me:pass@mirror" } }, "packages.kubernetesUrl: invalid-value"],
  [{ packages: { keyFingerprints: ["9A296436"] } }, "packages.keyFingerprints[0]: invalid-value"],
  [{ firewall: { sshFrom: [], clusterRanges: ["10.0.0.0/8"] } }, "firewall.sshFrom: invalid-value"],
  [{ logShipping: { address: 'a" x="' } }, "logShipping.address: invalid-value"],
  [{ zabbix: { servers: ["z"], psk: "ab".repeat(16) } }, "zabbix: required"],
  [
    { zabbix: fullPool.zabbix, autoscaled: { ...fullPool.autoscaled, zabbixKeyCommand: undefined } },
    "autoscaled.zabbixKeyCommand: required",
  ],
  [{ autoscaled: fullPool.autoscaled }, "autoscaled.zabbixKeyCommand: conflict"],
  [{ verifyServices: ["kube-dns"] }, "verifyServices[0]: invalid-value"],
  [
    { autoscaled: { ...fullPool.autoscaled, joinTokenCommand: ["a\nb"] } },
    "autoscaled.joinTokenCommand[0]: invalid-value",
  ],
])("refuses case %#", (args, fault) => {
  expect(codesOf(() => create(args))).toEqual([fault]);
});

test.each([
  twoHosts({ address: "x", port: 2201 }, { address: "x", port: 2202 }),
  { sysctls: { "kernel.panic": "0" }, kubeletConfig: "protectKernelDefaults: false" },
  { taints: [{ key: "a" }, { key: "a", effect: "NoExecute" }] },
  { hosts: {} },
])("accepts case %#", async (args) => {
  expect((await deploy(() => create(args))).children).toContain("Command pool-roster");
});

test("every machine needs a host key, unless its login says otherwise", async () => {
  const keyless = { hosts: { a: { address: "a" } }, controlPlane: { address: "c" } };
  const bastion = { address: "b" };
  const lacking = (args: Json) => codesOf(() => create(args));
  expect(lacking({ ...keyless, ssh: { bastion } }).sort()).toEqual([
    "controlPlane.hostKey: required",
    "hosts.a.hostKey: required",
    "ssh.bastion.hostKey: required",
  ]);

  const ssh = { bastion, acceptAnyHostKey: true };
  expect(lacking({ ...keyless, ssh, controlPlane: { address: "c", ssh: {} } })).toEqual([
    "controlPlane.hostKey: required",
  ]);
  expect((await deploy(() => create({ ...keyless, ssh }))).children).toContain("Command pool:a:start");
});

test.each([
  { ssh: { privateKey: "hunter2" } },
  { zabbix: { servers: ["z"], psk: "hunter2", pskIdentity: "a" } },
  { caCertificates: [`hunter2\n${ROOT_TO_2036}${fullPool.ssh.privateKey}`] },
  { packages: { containerdUrl: "https://me:hunter2@mirror" } },
])("no error quotes what may be a secret, in case %#", (args) => {
  expect(faultsOf(() => create(args))).toEqual([expect.not.stringContaining("hunter2")]);
});
