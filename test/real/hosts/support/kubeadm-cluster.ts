import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../../tools/checkout";
import { kubeadmClusterImages } from "../../../../tools/nodes/images/lab/container-images";
import { HOST_ADDRESS, portOf } from "../../../../tools/nodes/network";
import { mustRun } from "../../../../tools/run";
import { toolchain } from "../../../../tools/toolchain";
import { cacheEntry, fillOnce } from "../../../../tools/toolchain/cache";
import { eventually } from "../../nodes/support/eventually";
import { API_PORT } from "../../nodes/support/pki";
import { LabGuest, RESERVED_PORT, reservedPort } from "./guests";
import { clusterConfiguration, configFile, KUBEADM_API, kubeProxyConfiguration } from "./kubeadm-config";
import { currentLab } from "./lab";
import { publish } from "./web-server";

export const KUBEADM_GUEST = "kubeadm-1";
export const KUBEADM_PATCHES = "/etc/kubernetes/patches";
const SIZE = { cgroup: "v2", cpus: 2, memoryMiB: 3072 } as const;
const lab = currentLab();
const { address } = portOf(RESERVED_PORT);

/**
 * Boots a cluster of the previous release that kubeadm built inside one guest, and returns once its pods are ready. It
 * has nothing to do with the lab's own control plane. A lab holds one at a time.
 */
export async function startKubeadmCluster() {
  const images = await kubeadmClusterImages();
  await publish(lab.folder, images);
  const disk = await initialisedDisk(images);

  const guest = new LabGuest(KUBEADM_GUEST);
  await guest.create({ ...lab.hostImage, disk }, await reservedPort(), SIZE);
  await guest.start();
  const kubeconfig = join(guest.folder, "kubeconfig");
  writeFileSync(kubeconfig, await guest.mustSsh("cat /etc/kubernetes/admin.conf"));

  // The API still holds the pods' status from before the shutdown, so this asks the runtime too.
  const running = "crictl --runtime-endpoint unix:///run/containerd/containerd.sock ps --quiet | wc --lines";
  const kubectl = join(await toolchain(["kubectl"]), "kubectl");
  const flags = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${guest.folder}/cache`];
  await eventually(async () => {
    await mustRun(kubectl, [...flags, "get", "--raw=/readyz"]);
    const count = Number(await guest.mustSsh(running));
    if (count < 5) throw new Error(`Only ${count} of the control plane's and kube-proxy's 5 containers run.`);
    await mustRun(kubectl, [
      ...flags,
      "wait",
      "--for=condition=Ready",
      "--all",
      "--namespace=kube-system",
      "nodes,pods",
    ]);
  }, 900);
  return { guest, kubeconfig, endpoint: `${address}:${API_PORT}` };
}

/** `kubeadm init` takes minutes, so what it leaves is cached. */
async function initialisedDisk(images: readonly string[]): Promise<string> {
  const files = {
    "kubeadm-cluster.sh": readFileSync(join(checkout, "tools/nodes/images/lab/kubeadm-cluster.sh"), "utf8"),
    "kubeadm.yaml": kubeadmConfig(),
    "company-ca.crt": lab.companyCa,
  };
  // Its certificates last a year.
  const month = new Date().toISOString().slice(0, 7);
  const entry = cacheEntry("kubeadm-cluster", [files, images, lab.served, lab.hostImage, month]);

  await fillOnce(entry, async (folder) => {
    const guest = new LabGuest(KUBEADM_GUEST);
    await guest.create(lab.hostImage, await reservedPort(), SIZE);
    await guest.start();
    for (const [name, content] of Object.entries(files)) await guest.mustSsh(`cat >/tmp/${name}`, content);
    const args = [`http://${HOST_ADDRESS}`, lab.versions.previous, lab.images.pause, KUBEADM_PATCHES];
    await guest.mustSsh(`cd /tmp && bash kubeadm-cluster.sh ${args.join(" ")}`);
    await guest.becomeImage(join(folder, "disk.raw"));
  });
  return join(entry, "disk.raw");
}

function kubeadmConfig(): string {
  // An emulated process can stall for longer than its lease lasts.
  const alone = { extraArgs: [{ name: "leader-elect", value: "false" }] };
  const slowOperations = ["controlPlaneComponentHealthCheck", "kubeletHealthCheck", "kubernetesAPICall", "etcdAPICall"];
  return configFile(
    {
      apiVersion: KUBEADM_API,
      kind: "InitConfiguration",
      localAPIEndpoint: { advertiseAddress: address, bindPort: API_PORT },
      patches: { directory: KUBEADM_PATCHES },
      timeouts: Object.fromEntries(slowOperations.map((name) => [name, "15m"])),
    },
    {
      ...clusterConfiguration(lab.versions.previous, `${address}:${API_PORT}`),
      // An API server makes hundreds of TLS handshakes as it starts, and emulated RSA is too slow for that.
      encryptionAlgorithm: "ECDSA-P256",
      controllerManager: alone,
      scheduler: alone,
    },
    kubeProxyConfiguration("iptables"),
  );
}
