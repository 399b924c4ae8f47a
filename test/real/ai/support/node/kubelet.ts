// Does a kubelet's work with processes: containers, volumes, certificates, probes, DNS and network policies. The
// controllers, the scheduler and admission are real, and so is everything that a pod's spec says.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connectInCluster } from "../../../../../lib/client/in-cluster";
import { runInformer } from "../../../../../lib/client/informer";
import { versions } from "../../../../../tools/toolchain/versions";
import type { Admin, Json } from "../../../../support/admin";
import { API_PORT } from "../../../nodes/support/pki";
import { NODE_ADDRESS, STORAGE_CLASS, type Programs } from "../lab";
import { createAuthority } from "./authority";
import { Network } from "./network";
import { RunningPod } from "./pod";

export interface Host {
  readonly admin: Admin;
  readonly folder: string;
  readonly programs: Programs;
}

/** What a pod needs of its node. */
export interface Node extends Host {
  readonly network: Network;
  readonly authority: ReturnType<typeof createAuthority>;
  readonly services: Map<string, Json>;
}

const NODES = [1, 2, 3, 4, 5].map((number) => `node-${number}`);

export async function runKubelet(host: Host): Promise<string[]> {
  const { admin, folder } = host;
  for (const name of NODES) await admin.create("/api/v1/nodes", nodeNamed(name));
  await admin.create("/apis/storage.k8s.io/v1/storageclasses", {
    metadata: { name: STORAGE_CLASS, annotations: { "storageclass.kubernetes.io/is-default-class": "true" } },
    provisioner: "lab.test/folders",
    parameters: { encrypted: "true" },
    allowVolumeExpansion: true,
  });

  const [services, policies, pods] = [new Map(), new Map(), new Map<string, RunningPod>()];
  const network = await Network.start(pods, services, policies);
  const node = { ...host, network, services, authority: createAuthority(folder) };
  const watch = watcher(host);
  const mirror = (objects: Map<string, Json>) => ({
    onUpdate: (object) => (objects.set(object.metadata.uid, object), void network.enforce()),
    onDelete: (object) => (objects.delete(object.metadata.uid), void network.enforce()),
  });

  watch("/api/v1/services", mirror(services));
  watch("/apis/networking.k8s.io/v1/networkpolicies", mirror(policies));
  watch("/api/v1/persistentvolumeclaims", { onUpdate: (claim) => void provision(claim, host) });
  watch("/api/v1/pods", {
    onUpdate(pod) {
      const { uid, deletionTimestamp } = pod.metadata;
      if (pod.spec.nodeName && !pods.has(uid)) pods.set(uid, new RunningPod(pod, node));
      if (deletionTimestamp) pods.get(uid)?.remove();
    },
    onDelete({ metadata }) {
      pods.get(metadata.uid)?.remove();
      pods.delete(metadata.uid);
    },
  });
  return NODES;
}

function watcher({ admin, folder }: Host) {
  writeFileSync(join(folder, "token"), admin.token);
  writeFileSync(join(folder, "ca.crt"), admin.ca);
  Object.assign(process.env, { KUBERNETES_SERVICE_HOST: NODE_ADDRESS, KUBERNETES_SERVICE_PORT: String(API_PORT) });
  const api = connectInCluster(folder);
  return (path: string, handler: Json) =>
    void runInformer(api, path, {}, { onError: () => undefined, ...handler }, new AbortController().signal);
}

function nodeNamed(name: string) {
  const resources = { cpu: "64", memory: "512Gi", "ephemeral-storage": "1Ti", pods: "110" };
  const conditions = [{ type: "Ready", status: "True", lastHeartbeatTime: new Date() }];
  return {
    metadata: { name, labels: { "kubernetes.io/hostname": name } },
    status: {
      capacity: resources,
      allocatable: resources,
      conditions,
      nodeInfo: { kubeletVersion: `v${versions.kubernetes}` },
    },
  };
}

/** A new, empty folder for each claim. */
async function provision({ metadata, spec }: Json, { admin, folder }: Host): Promise<void> {
  const name = `volume-${metadata.uid}`;
  const path = join(folder, "volumes", name);
  if (spec.volumeName || mkdirSync(path, { recursive: true }) === undefined) return;
  const { accessModes, storageClassName, resources } = spec;
  const claimRef = { name: metadata.name, namespace: metadata.namespace, uid: metadata.uid };
  const volume = { accessModes, storageClassName, claimRef, capacity: resources.requests, hostPath: { path } };
  await admin.create("/api/v1/persistentvolumes", { metadata: { name }, spec: volume }).catch((error) => {
    rmSync(path, { recursive: true });
    console.error(error);
  });
}
