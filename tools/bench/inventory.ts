import { join } from "node:path";
import pMap from "p-map";
import { Admin } from "../../test/support/admin";
import { startControlPlane } from "../../test/support/control-plane";
import { files } from "../../test/support/control-plane/options";
import { plimsollCommand } from "../checkout";
import { toolchain } from "../toolchain";
import { measureAll, timed, describeTarget } from "./measure";

const NODES = 1000;
const PODS = 10_000;
const RUNS = 5;
const CILIUM = "quay.io/cilium/cilium:v1.19.2";

/** `plimsoll inventory` beside kubectl's listing of the same nodes and pods, on a real API server. */
export async function benchmarkInventory(scratch: string): Promise<void> {
  const controlPlane = await startControlPlane({
    onlyApiServer: true,
    apiServerFlags: ["--disable-admission-plugins=ServiceAccount"],
  });
  try {
    await populate(new Admin(controlPlane.folder));
    const kubeconfig = `--kubeconfig=${join(controlPlane.folder, files.directKubeconfig)}`;
    const kubectl = join(await toolchain(["kubectl"]), "kubectl");
    const { ours, theirs } = await measureAll({
      ours: {
        name: "plimsoll inventory",
        runs: RUNS,
        // The last node with its kube-proxy's mode, and an add-on that only the very last pod runs.
        run: () =>
          timed(
            scratch,
            [process.execPath, plimsollCommand, "inventory", kubeconfig, "--format=json"],
            /"node-999"[^}]*"nftables"[^]*"velero"/,
          ),
      },
      theirs: {
        name: "kubectl get nodes,pods -o json",
        runs: RUNS,
        run: () =>
          timed(
            scratch,
            [
              kubectl,
              kubeconfig,
              `--cache-dir=${scratch}/cache`,
              "get",
              "nodes,pods",
              "--all-namespaces",
              "--output=json",
            ],
            /velero/,
          ),
      },
    });
    describeTarget("against kubectl", ours.seconds / theirs.seconds, 2);
    describeTarget("peak memory", ours.megabytes ?? NaN, 500, " MB");
  } finally {
    await controlPlane.stop();
  }
}

async function populate(admin: Admin): Promise<void> {
  const each = (count: number, make: (index: number) => Promise<unknown>) =>
    pMap(Array(count).keys(), make, { concurrency: 16 });
  await admin.create("/api/v1/namespaces", { metadata: { name: "team" } });
  await admin.create("/api/v1/namespaces/kube-system/configmaps", {
    metadata: { name: "kube-proxy" },
    data: { "config.conf": "mode: nftables" },
  });
  await each(NODES, (index) => admin.create("/api/v1/nodes", nodeOf(index)));
  await each(PODS, async (index) => {
    const { namespace, pod } = podOf(index);
    const path = `/api/v1/namespaces/${namespace}/pods`;
    await admin.create(path, pod);
    await admin.patch(`${path}/${pod.metadata.name}/status`, {
      status: { phase: "Running", conditions: conditions("Initialized", "ContainersReady", "Ready") },
    });
  });
}

const conditions = (...types: string[]) =>
  types.map((type) => ({ type, status: "True", lastTransitionTime: "2027-01-01T00:00:00Z" }));

/** It has no address, so the API server answers for its kubelet at once, with an error. */
function nodeOf(index: number): object {
  const nodeInfo = {
    kubeletVersion: "v1.37.2",
    containerRuntimeVersion: "containerd://2.3.7",
    kernelVersion: "6.12.0",
    osImage: "Debian 13",
  };
  const images = Array.from({ length: 30 }, (_, at) => ({
    names: [`registry.example.com/app-${at}@sha256:${"0".repeat(64)}`],
    sizeBytes: 10 ** 8,
  }));
  return { metadata: { name: `node-${index}` }, status: { nodeInfo, images, conditions: conditions("Ready") } };
}

/** Each node has a kube-proxy, a network agent and eight applications. */
function podOf(index: number) {
  const name = `pod-${String(index).padStart(5, "0")}`;
  const app = {
    name: "main",
    image:
      index === PODS - 1
        ? "velero/velero:v1.18.0"
        : index % 10 === 1
          ? CILIUM
          : `registry.example.com/app-${index % 300}:1.0`,
    env: Array.from({ length: 10 }, (_, at) => ({ name: `SETTING_${at}`, value: "a value of some length" })),
    resources: { requests: { cpu: "100m", memory: "128Mi" } },
    readinessProbe: { httpGet: { path: "/ready", port: 8080 } },
  };
  const proxy = {
    containers: [
      {
        ...app,
        command: ["kube-proxy", "--config=/config/config.conf"],
        volumeMounts: [{ name: "config", mountPath: "/config" }],
      },
    ],
    volumes: [{ name: "config", configMap: { name: "kube-proxy" } }],
  };
  const spec = { nodeName: `node-${Math.floor(index / 10)}`, ...(index % 10 === 0 ? proxy : { containers: [app] }) };
  return {
    namespace: index % 10 < 2 ? "kube-system" : "team",
    pod: { metadata: { name, labels: { app: "bench" } }, spec },
  };
}
