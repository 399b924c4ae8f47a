import { randomUUID } from "node:crypto";
import { renameSync, rmSync } from "node:fs";
import { NodePool } from "../../../index";
import { CLUSTER_CA, JOIN_TOKEN } from "../../unit/components/support/host-answers";
import { valueOf } from "../../unit/components/support/mocks";
import { ROOT_TO_2036 } from "../../unit/policy-pack/support/identity";
import type { Json } from "../../support";
import { BOOT_ARGUMENTS, startRhelHost } from "./rhel/host";
import { MIRROR, setUpPackages } from "./rhel/packages";
import { Engine, type Sandbox } from "./support";

// The tests share one host, and run in order. The scripts are real, and nearly every command that they call is a stand-in.

let host: Sandbox;
let engine: Engine<Pick<Sandbox, "run">>;
let fingerprint: string;

const admin = {
  async run(commandLine: string) {
    const facts = `api-server https://127.0.0.1:6443\nca ${btoa(CLUSTER_CA)}`;
    const stdout = commandLine.includes("inspect") ? facts : commandLine.includes("invite") ? JOIN_TOKEN : "";
    return { exitCode: 0, stdout, stderr: "", output: stdout };
  },
};

beforeAll(async () => {
  host = await startRhelHost();
  fingerprint = await setUpPackages(host);
  engine = new Engine({ admin, host });
});
afterAll(() => host?.stop());

const mirror = { kubernetesUrl: `${MIRROR}/kubernetes`, containerdUrl: `${MIRROR}/docker` };

async function up(args: Json = {}) {
  host.write({ "/sysctls/kernel/random/uuid": randomUUID() });
  host.calls();
  const pool = {
    version: "1.36.3",
    hosts: { a: { address: "host" } },
    controlPlane: { address: "admin" },
    ssh: { user: "ops", acceptAnyHostKey: true },
    packages: { ...mirror, keyFingerprints: [fingerprint] },
    caCertificates: [ROOT_TO_2036],
    timeoutSeconds: 60,
    cluster: { userNamespaces: false },
  };
  const update = await engine.up(() => new NodePool("pool", { ...pool, ...args }));
  // A host goes back through a reboot by itself, after the step has failed.
  await host.run("while [[ -e /var/lib/plimsoll/node/change/under-way ]]; do /bin/sleep 0.1; done");

  const calls = host.calls();
  expect(calls.filter((call) => /^setenforce|^grubby.*(?:selinux|enforcing)/.test(call))).toEqual([]);
  expect(host.read("/etc/selinux/config")).toBe("SELINUX=enforcing\n");
  return {
    ...update,
    log: host.read("/var/lib/plimsoll/node/change/log"),
    calls: (pattern: RegExp) => calls.flatMap((call) => pattern.exec(call)?.[0] ?? []),
  };
}

const DISRUPTIONS =
  /"unschedulable":\w+|kubeadm (?:join|upgrade node)|systemctl (?:reboot|restart (?:kubelet|containerd))/;
const PLAIN = ["runc 1.2.4", "podman 5.4.0"];
const NODE = [
  "kubeadm 1.36.3",
  "kubectl 1.36.3",
  "cri-tools 1.36.0",
  "kubelet 1.36.3",
  "kubernetes-cni 1.8.0",
  "containerd.io 2.3.10",
];

async function installed(): Promise<string[]> {
  const names = [...NODE, ...PLAIN].map((line) => line.split(" ")[0]).join(" ");
  const query = "version=$(rpm --query --queryformat='%{VERSION}-%{RELEASE}' $name) && echo $name ${version%-*}";
  return (await host.run(`for name in ${names}; do ${query}; done`)).stdout.trim().split("\n");
}
const locked = () =>
  Array.from(
    host.read("/etc/dnf/plugins/versionlock.list").matchAll(/^(\S+)-0:([\d.]+)/gm),
    ([, name, version]) => `${name} ${version}`,
  ).sort();

it("refuses a repository whose key has another fingerprint", async () => {
  const update = await up({ packages: mirror });
  expect(update).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining(`has the fingerprint ${fingerprint}. If that`),
  });
  expect(update.output).toContain("rocky is as it was before");
  expect(update.calls(/^rpmkeys/)).toEqual([]);
  expect(await installed()).toEqual(PLAIN);
  expect(host.read("/etc/pki/tls/certs/ca-bundle.crt")).toBe("");
});

it("takes back its boot argument, packages and sysctls if the change fails after the reboot", async () => {
  host.write({ "/broken/auditd.service": "" });
  const update = await up();
  rmSync(host.path("/broken/auditd.service"));
  expect(update).toMatchObject({ exitCode: 1, log: expect.stringMatching(/auditd did not start[^]*as it was before/) });
  expect(update.calls(/^grubby .*|systemctl reboot/)).toEqual(
    [1, 0].flatMap((value) => [
      `grubby --update-kernel=ALL --remove-args=systemd.unified_cgroup_hierarchy --args=systemd.unified_cgroup_hierarchy=${value}`,
      "systemctl reboot",
    ]),
  );
  expect([host.read("/proc/cmdline"), host.read("/sysctls/net/ipv4/ip_forward")]).toEqual([BOOT_ARGUMENTS, "7\n"]);
  expect(await installed()).toEqual(["kubectl 1.36.3", ...PLAIN]);
  expect(locked().filter((line) => !line.startsWith("kubectl"))).toEqual([]);
});

it("reboots into cgroup v2, pins its packages and joins, with SELinux on in containerd", async () => {
  const update = await up();
  expect(update).toSucceed();
  expect(update.calls(DISRUPTIONS)).toEqual(["systemctl restart containerd", "systemctl reboot", "kubeadm join"]);
  expect(host.read("/proc/cmdline")).toBe("quiet systemd.unified_cgroup_hierarchy=1 selinux=1\n");
  expect(await installed()).toEqual([...NODE, "podman 5.4.0"]);
  expect(locked()).toEqual(NODE.toSorted());
  expect(host.read("/etc/containerd/conf.d/99-plimsoll.toml")).toContain("enable_selinux = true\n");
  expect(host.read("/etc/pki/ca-trust/source/anchors/plimsoll.crt")).toBe(ROOT_TO_2036);
  expect((await valueOf(update.result.nodes)).a.facts).toMatchObject({
    osName: "Rocky Linux",
    selinux: "enforcing",
    kubeletVersion: "1.36.3",
  });
  expect((await host.run(`grep --recursive --files-with-matches ${JOIN_TOKEN} /etc /var /run /dev/shm`)).output).toBe(
    "",
  );
  expect(update.output + update.calls(/.*/).join()).not.toContain(JOIN_TOKEN);
});

it("disturbs nothing when there is nothing to do", async () => {
  const update = await up({ revision: "2" });
  expect(update).toSucceed();
  expect(update.steps.map(({ name }) => name)).toContain("pool:a:start");
  expect([update.log, ...update.calls(DISRUPTIONS)]).toEqual([""]);
});

it("refuses an unsigned package before it drains", async () => {
  const update = await up({ containerdVersion: "2.4" });
  expect(update).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining("containerd.io-2.4.0-1.el9 is not signed"),
  });
  expect(update.calls(DISRUPTIONS)).toEqual([]);
});

it("goes back from a kubelet that does not start, even if the mirror has gone by then", async () => {
  host.write({ "/broken/kubelet.service": "1.37.2", "/var/lib/kubelet/config.yaml": "1.36.3\n" });
  // It is asked why the kubelet did not start.
  host.standIn("journalctl", "mv /srv/mirror /srv/gone");
  const update = await up({ version: "1.37.2" });
  renameSync(host.path("/srv/gone"), host.path("/srv/mirror"));
  rmSync(host.path("/broken/kubelet.service"));

  expect(update).toMatchObject({
    exitCode: 1,
    output: expect.stringMatching(/kubelet.service did not start[^]*Uncordoned[^]*as it was before/),
  });
  expect(await installed()).toEqual([...NODE, "podman 5.4.0"]);
  expect(locked()).toEqual(NODE.toSorted());
  expect(host.read("/var/lib/kubelet/config.yaml")).toBe("1.36.3\n");
});

it("goes up a minor at the next try, and moves its pins", async () => {
  const update = await up({ version: "1.37.2" });
  expect(update).toSucceed();
  expect(update.calls(DISRUPTIONS)).toEqual([
    '"unschedulable":true',
    "kubeadm upgrade node",
    "systemctl restart kubelet",
    '"unschedulable":null',
  ]);
  const upgraded = [
    "kubeadm 1.37.2",
    "kubectl 1.37.2",
    "cri-tools 1.37.0",
    "kubelet 1.37.2",
    "kubernetes-cni 1.9.0",
    "containerd.io 2.3.10",
  ];
  expect(await installed()).toEqual([...upgraded, "podman 5.4.0"]);
  expect(locked()).toEqual(upgraded.sort());
});
