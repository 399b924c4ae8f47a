import { rmSync } from "node:fs";
import { dump } from "js-yaml";
import { UNKNOWN } from "../../../lib/util/field";
import { container, staticPod } from "../../unit/policy-pack/support/objects";
import { assess, collectCases } from "../../unit/policy-pack/support/rule-table";
import { staticPodApiReference } from "../../../policy-pack/rules/nodes/static-pod-api-reference";
import { versions } from "../../../tools/toolchain/versions";
import { Sandbox, type SandboxOptions } from "./support";
import { debianFiles, unameWith } from "./support/plain-host";
import { fingerprintOf, runScript } from "./support/steps";

const MANIFESTS = "/etc/kubernetes/manifests";
const JOINED = { "/etc/kubernetes/kubelet.conf": "" };

const hosts: Sandbox[] = [];
afterAll(() => Promise.all(hosts.map((host) => host.stop())));

async function start({ files, standIns, ...options }: SandboxOptions = {}) {
  const host = await Sandbox.start({
    files: { ...debianFiles, ...files },
    standIns: { uname: unameWith("6.12.0-1-amd64"), systemctl: "exit 3", modprobe: "", ...standIns },
    ...options,
  });
  hosts.push(host);
  return host;
}
const preflight = (host: Sandbox, values = {}) =>
  runScript(host, "host/preflight.sh", {
    host: "a",
    version: "1.37.2",
    modules: ["overlay", "br_netfilter"],
    ...values,
  });
const missingPrerequisitesOn = async (host: Sandbox, values = {}) =>
  (await preflight(host, values)).stderr.match(/(?<=^ {2}- ).*/gm) ?? [];

it("tells later steps what a fit host is, and changes nothing", async () => {
  const host = await start({ name: "Worker-1" });
  const addresses = ["10.1.0.7/24 dev lo", "fd00::7/64 dev lo"].map((address) => `ip address add ${address}`);
  expect(await host.run(addresses.join(" && "))).toSucceed();
  const before = await fingerprintOf(host);
  const [first, second] = [await preflight(host), await preflight(host, { "node-name": "chosen" })];
  expect([first.exitCode, first.stderr]).toEqual([0, ""]);
  expect(first.stdout.split("\n")).toEqual([
    expect.stringMatching(/^run \S+$/),
    "node worker-1",
    `machine ${debianFiles["/etc/machine-id"].trim()}`,
    "user-namespaces true",
    "address 10.1.0.7",
    "address fd00::7",
    "",
  ]);
  expect(second.stdout).toContain("node chosen\n");
  expect(second.stdout).not.toContain(first.stdout.split("\n")[0]);
  expect(await fingerprintOf(host)).toBe(before);
});

it("knows a node by the name under which it joined, and warns of firewalld", async () => {
  const flags = 'KUBELET_KUBEADM_ARGS="--hostname-override=ip-10-1-0-7.internal --v=2"';
  const standIns = { uname: unameWith("5.14.0-503.el9.x86_64"), systemctl: "" };
  const { stdout, stderr } = await preflight(
    await start({ files: { ...JOINED, "/var/lib/kubelet/kubeadm-flags.env": flags }, standIns }),
  );
  expect(stdout).toMatch(/\nnode ip-10-1-0-7.internal\nmachine \w+\njoined true\n$/);
  expect(stderr).toContain("a runs firewalld");
});

it("names every obstacle at once, and changes nothing", async () => {
  const host = await start({
    standIns: { uname: unameWith("5.4.0-200-generic"), modprobe: "[[ $3 == overlay ]]" },
    files: {
      ...JOINED,
      "/etc/os-release": 'ID=ubuntu\nVERSION_ID="20.04"\nPRETTY_NAME="Ubuntu 20.04.6 LTS"\n',
      "/etc/machine-id": "",
      "/etc/default/kubelet":
        "KUBELET_EXTRA_ARGS=--container-runtime-endpoint unix:///run/crio.sock --config-dir=/opt/k",
      "/usr/local/bin/runc": "",
      [`${MANIFESTS}/kube-apiserver.yaml`]: "",
      [`${MANIFESTS}/vip.yaml`]: dump(staticPod({ serviceAccountName: "vip", imagePullSecrets: [{ name: "a" }] })),
    },
  });
  rmSync(host.path("/sys/fs/cgroup"), { recursive: true });
  const before = await fingerprintOf(host);
  const result = await preflight(host, { "node-name": "other" });
  expect(result).toMatchObject({ exitCode: 1, stdout: "" });
  expect(result.stderr.trim().split("\n")).toEqual(
    [
      "The host a was not changed, because:",
      "It runs Ubuntu 20.04.6 LTS.",
      "It has no /etc/machine-id",
      "Its kernel is 5.4.0-200-generic",
      "It runs cgroup v1 and has no GRUB",
      "lacks the module br_netfilter",
      "It is already joined as host",
      "It runs the control plane",
      "/usr/local/bin/runc would run in place of the pinned package",
      "Its runtime is unix:///run/crio.sock",
      "reads drop-ins from /opt/k",
      "vip.yaml names API objects (imagePullSecrets, serviceAccountName)",
    ].map((words) => expect.stringContaining(words)),
  );
  expect(await fingerprintOf(host)).toBe(before);
});

it("refuses to take a kubelet back to an earlier minor", async () => {
  const host = await start({ files: JOINED, standIns: { kubelet: "echo Kubernetes v1.37.2" } });
  expect(await missingPrerequisitesOn(host, { version: "1.36.3" })).toEqual([
    expect.stringContaining("Its kubelet is 1.37.2"),
  ]);
  expect(await preflight(host, { version: "1.37.0" })).toSucceed();
});

it("takes the systems that the docs name, and no others", async () => {
  const host = await start();
  const accepted = [];
  const fit = ["debian 13", "ubuntu 22.04", "rocky 9.5", "almalinux 10.0", "rhel 9.4", "centos 9", "ol 9.5"];
  for (const system of [...fit, "debian 11", "rhel 8.10", "fedora 42", "arch "]) {
    host.write({ "/etc/os-release": `ID=${system.replace(" ", "\nVERSION_ID=")}\n` });
    if ((await preflight(host)).exitCode === 0) accepted.push(system);
  }
  expect(accepted).toEqual(fit);
});

it("takes a host name as text, and refuses one that cannot name a Node", async () => {
  const host = await start();
  for (const name of [
    "$(touch /ran)",
    "a'`touch /ran`",
    "a\njoined true",
    "a_b",
    "a..b",
    "a.-b",
    "a".repeat(64),
    "localhost.localdomain",
  ]) {
    host.write({ "/etc/hostname": name });
    host.standIn("uname", "if [[ $1 == -n ]]; then cat /etc/hostname; else echo 6.12.0; fi");
    expect(await missingPrerequisitesOn(host)).toEqual([
      expect.stringMatching(/^Its host name, .*, cannot name a Node.*nodeName.$/),
    ]);
  }
  expect(await preflight(host, { "node-name": "localhost-1" })).toSucceed();
  expect(host.has("/ran")).toBe(false);
});

describe("the check of static pods", () => {
  const forms = {
    block: (pod) => dump(pod),
    windows: (pod) => dump(pod).replaceAll("\n", " # secret: {}\r\n"),
    flow: (pod) => dump(pod, { flowLevel: 0, lineWidth: -1 }),
    mixed: (pod) => dump(pod, { flowLevel: 3, lineWidth: -1 }),
    json: (pod) => JSON.stringify(pod),
    indented: (pod) => JSON.stringify(pod, undefined, "\t"),
  };
  const running = (script: string, spec = {}) => staticPod({ containers: [container({ args: [script] })], ...spec });
  const misleading = [
    running("cat >a.yaml <<END\nsecret:\n  serviceAccountName: a\nEND\n"),
    running('{"secret": {"a": 1}, configMap: {}}'),
    running("echo it's # one", { serviceAccountName: "null-agent" }),
    staticPod({ containers: [{ args: ["a\nb\n"], name: "a\nb\n", envFrom: [{ secretRef: { name: "a" } }] }] }),
    staticPod({ nodeSelector: { ephemeral: "true", csi: "ceph" }, serviceAccountName: null }),
  ];

  it("agrees with the policy rule, however the pod is written", async () => {
    const ruleCases = collectCases(() =>
      jest.requireActual("../../unit/policy-pack/rules/nodes/static-pod-api-reference.test"),
    );
    const isOnDisk = (pod) =>
      pod.metadata?.annotations?.["kubernetes.io/config.source"] === "file" && pod.spec.volumes !== UNKNOWN;
    const pods = [...ruleCases.map(({ given }) => given).filter(isOnDisk), ...misleading];
    const files: Record<string, string> = {};
    const refused: string[] = [];
    for (const [index, pod] of pods.entries()) {
      const { findings } = await assess([staticPodApiReference], pod);
      for (const [form, write] of Object.entries(forms)) {
        files[`${MANIFESTS}/${index}.${form}`] = write(
          JSON.parse(JSON.stringify(pod, (_, item) => (item === UNKNOWN ? "a" : item))),
        );
        if (findings.length > 0) refused.push(`${MANIFESTS}/${index}.${form}`);
      }
    }
    expect(refused.length).toBeGreaterThan(100);
    const host = await start({ files });
    expect((await missingPrerequisitesOn(host)).map((line) => line.split(" ")[3]).sort()).toEqual(refused.sort());
    expect(await preflight(host, { version: "1.33.5" })).toSucceed();
  });

  it("looks where the kubelet does", async () => {
    const pod = dump(staticPod({ serviceAccountName: "a" }));
    const files = {
      "/var/lib/kubelet/config.yaml": 'staticPodPath: "/srv/pods"\n',
      "/srv/pods/a": pod,
      "/srv/pods/.a.swp": pod,
    };
    expect(await missingPrerequisitesOn(await start({ files }))).toEqual([
      expect.stringContaining("The static pod /srv/pods/a names"),
    ]);
  });

  it("passes the manifests that kubeadm writes", async () => {
    const apiVersion = "kubeadm.k8s.io/v1beta4";
    const configuration = [
      {
        kind: "InitConfiguration",
        localAPIEndpoint: { advertiseAddress: "10.99.0.1" },
        nodeRegistration: { criSocket: "unix:///run/none" },
      },
      { kind: "ClusterConfiguration", kubernetesVersion: `v${versions.kubernetes}` },
    ].map((part) => dump({ apiVersion, ...part }));
    const host = await start({ programs: ["kubeadm"], files: { "/root/kubeadm.yaml": configuration.join("---\n") } });
    for (const phase of ["control-plane all", "etcd local"]) {
      expect(await host.run(`kubeadm init phase ${phase} --config=/root/kubeadm.yaml`)).toSucceed();
    }
    expect(host.read(`${MANIFESTS}/kube-apiserver.yaml`)).toContain("hostPath");
    expect(await preflight(host, { "control-plane": true })).toSucceed();
  });
});
