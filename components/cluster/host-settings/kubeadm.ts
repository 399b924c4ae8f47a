import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf } from "../../core/arguments/schema";
import { text } from "../../core/arguments/values";
import { absolutePath } from "../steps/host-args";

/** What kubeadm is told at a join and at an upgrade. */
export interface KubeadmArgs {
  /** A folder on each host with kubeadm patches. An upgrade drops those that it is not given. Defaults to none. */
  readonly patchesFolder?: pulumi.Input<string>;
  /** kubeadm's own checks whose failure is only a warning, such as "NumCPU". Defaults to none. */
  readonly ignoredChecks?: pulumi.Input<string>[];
}

export const kubeadm = objectOf<KubeadmArgs>()({
  patchesFolder: input(absolutePath).optional(),
  ignoredChecks: z.array(input(text((name) => /^[\w.-]+$/.test(name), 'a check such as "NumCPU"'))).prefault([]),
}).prefault({});

interface Settings {
  readonly kubeadm: pulumi.Unwrap<z.output<typeof kubeadm>>;
  readonly timeoutSeconds: number;
}

const apiVersion = "kubeadm.k8s.io/v1beta4";
const JOIN_FOLDER = "/run/plimsoll-join";

function timeoutsOf({ timeoutSeconds }: Settings) {
  const waits = ["controlPlaneComponentHealthCheck", "kubeletHealthCheck", "kubernetesAPICall", "etcdAPICall"];
  const all = [...waits, "tlsBootstrap", "discovery", "upgradeManifests"];
  return Object.fromEntries(all.map((wait) => [wait, `${timeoutSeconds}s`]));
}

const patchesOf = ({ kubeadm: { patchesFolder } }: Settings) => patchesFolder && { directory: patchesFolder };

export function upgradeConfiguration(settings: Settings, version: string): string {
  const either = { ignorePreflightErrors: settings.kubeadm.ignoredChecks, patches: patchesOf(settings) };
  return JSON.stringify({
    apiVersion,
    kind: "UpgradeConfiguration",
    apply: { ...either, kubernetesVersion: `v${version}` },
    node: either,
    timeouts: timeoutsOf(settings),
  });
}

export interface Registration {
  /** Absent for the host's own name. */
  readonly name?: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly taints: readonly { key: string; value?: string; effect: string }[];
}

/** The files for `kubeadm join`, but for the token. They pin the cluster's CA, and need no anonymous access to it. */
export function joinFiles(settings: Settings, cluster: { apiServer: string; ca: string }, node: Registration) {
  const labels = Object.entries(node.labels).map(([key, value]) => `${key}=${value}`);
  const join = {
    apiVersion,
    kind: "JoinConfiguration",
    discovery: { file: { kubeConfigPath: `${JOIN_FOLDER}/discovery.json` } },
    nodeRegistration: {
      name: node.name,
      criSocket: "unix:///run/containerd/containerd.sock",
      taints: node.taints,
      kubeletExtraArgs: [{ name: "node-labels", value: labels.join(",") }],
      ignorePreflightErrors: settings.kubeadm.ignoredChecks,
    },
    patches: patchesOf(settings),
    timeouts: timeoutsOf(settings),
  };
  const discovery = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [
      { name: "cluster", cluster: { server: cluster.apiServer, "certificate-authority-data": btoa(cluster.ca) } },
    ],
    users: [{ name: "joining", user: { tokenFile: `${JOIN_FOLDER}/token` } }],
    contexts: [{ name: "join", context: { cluster: "cluster", user: "joining" } }],
    "current-context": "join",
  };
  return { "join.json": JSON.stringify(join), "discovery.json": JSON.stringify(discovery) };
}
