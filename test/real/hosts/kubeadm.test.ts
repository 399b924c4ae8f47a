// A cluster that kubeadm built, with no help from Plimsoll, is adopted, upgraded and restored, in that order.
import { dirname } from "node:path";
import { joinByHand, OWN_CONTAINERD_SETTING } from "./scenarios/hand-joined";
import { on } from "./scenarios/observe";
import { expectNoSecretShown } from "./scenarios/secrecy";
import { labPackageSources, hostArgs, rootLogin, Stack } from "./scenarios/stack";
import { eventually, guests, kubeadmCluster, lab, LabGuest, startKubeadmCluster } from "./support";

const KEY = Buffer.from("a key of the lab's, of 32 bytes.").toString("base64");
const AUDIT_LOG = "/var/log/kubernetes/audit/audit.log";
const { previous, current } = lab.versions;

const { guest: plane, api } = kubeadmCluster;
const worker = new LabGuest("by-hand");
const stack = new Stack("kubeadm");

function wanted(version: string, changes = {}) {
  const shared = { ...labPackageSources, ssh: rootLogin, timeoutSeconds: 900 };
  const settings = { audit: {}, encryption: { keys: [{ name: "first", secret: KEY }] } };
  const kubeadm = { ...shared.kubeadm, patchesFolder: kubeadmCluster.patchesFolder };
  return {
    plane: { ...shared, ...settings, kubeadm, version, hosts: { one: hostArgs(plane) }, ...changes },
    pools: { workers: { ...shared, controlPlane: hostArgs(plane), hosts: { a: hostArgs(worker) } } },
  };
}

const nodes = async () => (await api.get("nodes")).items;
const createSecret = async (name: string) =>
  expect(await api.kubectl(["create", "secret", "generic", name, `--from-literal=word=${name}-word`])).toSucceed();
const readSecret = async (name: string) => atob((await api.get("secret", name)).data.word);

function inEtcd(secret: string): Promise<string> {
  const etcdctl = "/proc/$(pgrep --exact etcd)/root/usr/local/bin/etcdctl --command-timeout=60s --dial-timeout=60s";
  const login = "--cacert=ca.crt --cert=healthcheck-client.crt --key=healthcheck-client.key";
  return on(plane, `cd /etc/kubernetes/pki/etcd && ${etcdctl} ${login} get /registry/secrets/default/${secret}`);
}

async function expectEncryptedAndAudited(secret: string): Promise<void> {
  await createSecret(secret);
  for (const name of ["from-before", secret]) {
    const stored = await inEtcd(name);
    expect(stored).toContain("k8s:enc:secretbox:v1:first:");
    expect(stored).not.toContain(`${name}-word`);
    expect(await readSecret(name)).toBe(`${name}-word`);
  }
  const lines = (await on(plane, `grep '"name":"${secret}"' ${AUDIT_LOG}`)).split("\n").map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ verb: "create", level: "Metadata" }));
}

async function expectAllInService(version: string): Promise<void> {
  const states = (await nodes()).map(({ spec, status }) => ({
    version: status.nodeInfo.kubeletVersion,
    ready: status.conditions.find(({ type }) => type === "Ready").status,
    isCordoned: Boolean(spec.unschedulable),
  }));
  expect(states).toEqual(Array(2).fill({ version: `v${version}`, ready: "True", isCordoned: false }));
}

beforeAll(async () => {
  const existing = guests().map(({ name }) => name);
  if (!existing.includes(plane.name)) await startKubeadmCluster();
  if (existing.includes(worker.name)) return;
  await joinByHand(worker.name, plane);
  await createSecret("from-before");
  await eventually(() => expectAllInService(previous), 600);
});

describe("adoption", () => {
  test("both nodes get the baseline without a reset, and the API server gets audit and encryption", async () => {
    expect(await inEtcd("from-before")).toContain("from-before-word");
    const uids = async () => (await nodes()).map(({ metadata }) => metadata.uid);
    const before = await uids();

    expect(await stack.up(wanted(previous))).toSucceed();

    expect(await uids()).toEqual(before);
    await expectAllInService(previous);
    await expectEncryptedAndAudited("after-adoption");
    await on(plane, "test ! -e /var/backups/etcd");
  });

  test("the worker has containerd 2 with the systemd driver, and keeps its own setting", async () => {
    const { a } = (await stack.project.outputs()).nodes;
    expect(a.facts.containerdVersion).toMatch(/^2\./);
    const settings = await on(worker, "containerd config dump 2>/dev/null");
    expect(settings).toContain(OWN_CONTAINERD_SETTING);
    expect(settings).toContain("SystemdCgroup = true");
    await on(worker, "test -d /sys/fs/cgroup/kubepods.slice && test ! -e /sys/fs/cgroup/kubepods");
  });

  test("systemd's timer approves a renewed serving certificate", async () => {
    await on(worker, "rm /var/lib/kubelet/pki/kubelet-server-current.pem && systemctl restart kubelet");
    await eventually(() => on(worker, "test -e /var/lib/kubelet/pki/kubelet-server-current.pem"));
  });
});

describe("the upgrade", () => {
  test("the control plane reaches the next minor before the pool does", async () => {
    expect(await stack.up(wanted(current))).toSucceed();

    await expectAllInService(current);
    const { items } = await api.get("pods", "--namespace=kube-system");
    const images = items.map(({ spec }) => spec.containers[0].image).filter((image) => image.includes("/kube-"));
    expect(images).toEqual(Array(5).fill(expect.stringContaining(`:v${current}`)));
    expect(JSON.parse((await api.kubectl(["get", "--raw=/version"])).stdout).gitVersion).toBe(`v${current}`);

    const planeEnded = await on(plane, "stat --format=%Y /var/lib/plimsoll/node/change/state");
    const workerBegan = await on(worker, "stat --format=%Y /var/lib/plimsoll/node/wanted/values/version");
    expect(Number(workerBegan)).toBeGreaterThan(Number(planeEnded));
  });

  test("audit and encryption are kept", () => expectEncryptedAndAudited("after-upgrade"));

  test("kubeadm's patches are kept", async () => {
    const { spec } = await api.get("pod", `kube-controller-manager-${plane.name}`, "--namespace=kube-system");
    expect(spec.containers[0]).toMatchObject({
      image: expect.stringContaining(`:v${current}`),
      resources: { requests: { cpu: "50m" } },
    });
  });

  test("a second up changes nothing", async () => {
    await stack.want(stack.applied);
    expect(await stack.project.up("--expect-no-changes")).toSucceed();
  });
});

describe("the snapshot", () => {
  test("it restores the cluster as it was before the upgrade", async () => {
    const snapshot = await on(plane, `ls /var/backups/etcd/*-v${previous}/snapshot.db`);
    expect(await api.kubectl(["delete", "secret", "after-adoption", "--ignore-not-found"])).toSucceed();

    for (const phase of ["prepare", "start"]) await on(plane, `${dirname(snapshot)}/restore.sh ${phase}`);

    await eventually(async () => expect(await readSecret("after-adoption")).toBe("after-adoption-word"), 900);
    const names = (await api.get("secrets")).items.map(({ metadata }) => metadata.name);
    expect(names).toEqual(["after-adoption", "from-before"]);
  });

  test("a new revision brings what the snapshot took back up to date", async () => {
    const restored = wanted(current, { revision: "restored" });
    Object.assign(restored.pools.workers, { revision: "restored" });
    expect(await stack.up(restored)).toSucceed();

    await expectAllInService(current);
    const { data } = await api.get("configmap", "kubeadm-config", "--namespace=kube-system");
    expect(data.ClusterConfiguration).toContain(`kubernetesVersion: v${current}`);
    const { spec } = await api.get("daemonset", "kube-proxy", "--namespace=kube-system");
    expect(spec.template.spec.containers[0].image).toContain(`:v${current}`);
    await expectEncryptedAndAudited("after-restore");
  });
});

test("no token or key has been shown or stored in clear", () => expectNoSecretShown(stack, KEY));
