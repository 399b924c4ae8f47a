import type { Rule } from "../rule";
import { cgroupV1 } from "./nodes/cgroup-v1";
import { kubeProxyMode } from "./nodes/kube-proxy-mode";
import { staticPodApiReference } from "./nodes/static-pod-api-reference";
import { removedApi } from "./upgrade/removed-api";
import { hostPath } from "./workloads/host-path";
import { resourceRequests } from "./workloads/resource-requests";

/** Each family is a folder here, and each rule a file named after its id. */
export const FAMILIES: Readonly<Record<string, readonly Rule[]>> = {
  upgrade: [removedApi],
  nodes: [staticPodApiReference, kubeProxyMode, cgroupV1],
  workloads: [hostPath, resourceRequests],
};

export const RULES: readonly Rule[] = Object.values(FAMILIES).flat();
