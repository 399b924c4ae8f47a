import * as pulumi from "@pulumi/pulumi";
import { skipSecretCheck, parseArguments } from "../../core/arguments/parse";
import { toClusterArgs } from "../../core/cluster";
import { HEALTH_PORT, type InboundPort, type SidecarPlan } from "../../pod/sidecar/plan";
import { withMutualTls } from "../../pod/sidecar/sidecar";
import { Protocol, type NetworkPeerArgs } from "../../pod/network-args";
import type { Pod } from "../../pod/pod-args";
import { hardenedWorkloadArgs, type HardenedWorkloadArgs, type Workload } from "../../workloads/hardened-workload-args";
import { planOf } from "../../workloads/mutual-tls";
import type { Part } from "./args";

export type WorkloadDescription = Omit<HardenedWorkloadArgs, "namespace">;

/** Gives one of a part's workloads the defaults and the checks of a HardenedWorkload. */
export function workloadOf(name: string, part: Part, description: WorkloadDescription): Workload {
  const { namespace, imagePullSecrets, labels, cluster } = part;
  const args = { namespace, imagePullSecrets, labels, cluster: toClusterArgs(cluster), ...description };
  return parseArguments("The workload", name, hardenedWorkloadArgs, skipSecretCheck(args));
}

export interface SidecarExtras extends Partial<Pick<SidecarPlan, "outbound" | "metricsPort">> {
  /** Further settings for each port that the sidecar serves, in the order of the workload's ports. */
  readonly ports?: readonly Partial<InboundPort>[];
  readonly inbound?: readonly InboundPort[];
}

/** Adds the mutual-TLS sidecar to the workload's pod. `extras` holds the settings that `callers` and `calls` do not offer. */
export function podWithSidecar(workload: Workload, part: Part, extras: SidecarExtras = {}): Pod {
  const { inbound, outbound } = planOf(workload, part.trustDomain);
  const plan = {
    inbound: [...inbound.map((port, index) => ({ ...port, ...extras.ports?.[index] })), ...(extras.inbound ?? [])],
    outbound: [...outbound, ...(extras.outbound ?? [])],
    metricsPort: extras.metricsPort,
  };
  return withMutualTls({ ...workload, trustDomain: part.trustDomain }, plan, part.mutualTls);
}

/** Opens a port without TLS to these peers, if there are any. It defaults to the port on which the sidecar serves metrics. */
export function withMetricsPort(
  workload: Workload,
  peers: readonly NetworkPeerArgs[],
  port: pulumi.Input<number> = HEALTH_PORT,
): Workload {
  if (peers.length === 0) return workload;
  const { container, allowFrom } = workload;
  return {
    ...workload,
    container: { ...container, ports: [...container.ports, { name: "metrics", port, protocol: Protocol.Tcp }] },
    allowFrom: [...allowFrom, ...peers.map((peer) => ({ ...peer, ports: ["metrics"] }))],
  };
}

/** Sets fields of the main container that a HardenedWorkload's arguments do not offer. */
export function withContainer(
  workload: Workload,
  changes: Pick<Pod["container"], "envFromFields" | "hasWritableRoot" | "stopDelaySeconds">,
): Workload {
  return { ...workload, container: { ...workload.container, ...changes } };
}

/** Renders a service's settings file. */
export function settingsJson(settings: object): pulumi.Output<string> {
  return pulumi.output(settings).apply((resolved) => JSON.stringify(resolved, undefined, 2));
}

/** The resources of a container that does little work, such as the key maker. */
export const HELPER_RESOURCES = { requests: { cpu: "50m", memory: "64Mi" }, limits: { cpu: "1", memory: "256Mi" } };

/** The field path of a StatefulSet pod's ordinal, for `envFromFields`. */
export const POD_ORDINAL = "metadata.labels['apps.kubernetes.io/pod-index']";

/** The vendors' images set this variable to "all", which makes NVIDIA's runtime expose GPUs that the pod has not claimed. */
export const CLAIMED_GPUS_ONLY_ENV = { NVIDIA_VISIBLE_DEVICES: "void" };
