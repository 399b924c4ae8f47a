import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { mustRun } from "../../../tools/run";
import { versions } from "../../../tools/toolchain/versions";
import { until } from "../until";
import { writeCredentials } from "./credentials";
import { freePorts, type Daemons } from "./daemons";
import { files, type ControlPlaneOptions } from "./options";
import { startRecorder } from "./recorder";

const READY_WITHIN_MS = 120_000;

/** Starts a control plane in the folder, and returns once a pod could be scheduled. */
export async function boot(daemons: Daemons, bin: string, folder: string, options: ControlPlaneOptions) {
  const { realNodes } = options;
  const [etcdPort, peerPort, freePort] = (await freePorts(3)) as [number, number, number];
  const apiPort = realNodes?.apiPort ?? freePort;
  const credentials = writeCredentials(folder, realNodes);
  const admin = credentials.kubeconfig("admin", apiPort, files.directKubeconfig);
  credentials.kubeconfig("officer", apiPort, files.officerKubeconfig);
  const kubectl = (args: string[], input?: string) =>
    mustRun(join(bin, "kubectl"), [`--kubeconfig=${admin}`, `--cache-dir=${folder}/cache`, ...args], { input });

  const etcd = `http://127.0.0.1:${etcdPort}`;
  daemons.start("etcd", [
    `--listen-client-urls=${etcd}`,
    `--advertise-client-urls=${etcd}`,
    `--listen-peer-urls=http://127.0.0.1:${peerPort}`,
    "--unsafe-no-fsync",
  ]);
  const apiServerFlags = [
    `--etcd-servers=${etcd}`,
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    `--secure-port=${apiPort}`,
    // Loopback is not a valid address for the `kubernetes` Service's endpoint.
    "--endpoint-reconciler-type=none",
    `--cert-dir=${folder}`,
    ...(realNodes ? [`--tls-cert-file=${realNodes.certificate}`, `--tls-private-key-file=${realNodes.key}`] : []),
    `--token-auth-file=${credentials.tokens}`,
    "--authorization-mode=Node,RBAC",
    "--allow-privileged",
    "--service-cluster-ip-range=10.96.0.0/16",
    "--service-account-issuer=https://kubernetes.default.svc.cluster.local",
    `--service-account-key-file=${credentials.serviceAccountKey}`,
    `--service-account-signing-key-file=${credentials.serviceAccountKey}`,
    ...(options.apiServerFlags ?? []),
  ];
  writeFileSync(join(folder, files.apiServerFlags), JSON.stringify(apiServerFlags));
  daemons.start("kube-apiserver", apiServerFlags);
  await eventually("the API server", () => kubectl(["get", "--raw=/readyz"]));
  if (options.onlyApiServer) return;

  const alone = ["--leader-elect=false", "--secure-port=0"];
  daemons.start("kube-controller-manager", [
    ...alone,
    `--kubeconfig=${credentials.kubeconfig("controllers", apiPort)}`,
    "--use-service-account-credentials",
    `--service-account-private-key-file=${credentials.serviceAccountKey}`,
    `--root-ca-file=${credentials.certificate}`,
    `--flex-volume-plugin-dir=${folder}/flex-volumes`,
    "--kube-api-qps=200",
    "--kube-api-burst=400",
    ...(options.controllerManagerFlags ?? []),
  ]);
  daemons.start("kube-scheduler", [
    ...alone,
    `--kubeconfig=${credentials.kubeconfig("scheduler", apiPort)}`,
    ...(options.schedulerFlags ?? []),
  ]);
  if (!realNodes) {
    daemons.start(
      "kwok",
      [
        `--kubeconfig=${admin}`,
        `--config=${join(bin, "kwok-stages.yaml")}`,
        "--manage-all-nodes",
        "--node-lease-duration-seconds=40",
        "--cidr=10.244.0.1/16",
      ],
      { HOME: folder },
    );

    const nodes = (options.nodeZones ?? ["zone-a", "zone-b", "zone-c"]).map(node);
    for (const manifest of nodes) await kubectl(["create", "--filename=-"], JSON.stringify(manifest));
  }
  await eventually("the controller manager", () => kubectl(["get", "serviceaccount", "default"]));
  await eventually("the nodes", async () => {
    const taints = await kubectl(["get", "nodes", "--output=jsonpath={.items[*].spec.taints}"]);
    if (taints) throw new Error(`Still tainted: ${taints}`);
  });

  const recorderPort = await startRecorder(apiPort, credentials, folder);
  credentials.kubeconfig("admin", recorderPort, files.kubeconfig);
}

function node(zone: string, index: number) {
  const name = `node-${index + 1}`;
  const resources = { cpu: "64", memory: "512Gi", "ephemeral-storage": "1Ti", pods: "110" };
  const labels = {
    "kubernetes.io/hostname": name,
    "kubernetes.io/os": "linux",
    "kubernetes.io/arch": "amd64",
    "topology.kubernetes.io/zone": zone,
  };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels },
    status: { capacity: resources, allocatable: resources, nodeInfo: { kubeletVersion: `v${versions.kubernetes}` } },
  };
}

async function eventually(what: string, attempt: () => Promise<unknown>): Promise<void> {
  const seconds = READY_WITHIN_MS / 1000;
  await until(attempt, { seconds, pauseMs: 400 }).catch((cause: unknown) => {
    throw new Error(`Waited ${seconds} s for ${what}. ${(cause as Error).message}`, { cause });
  });
}
