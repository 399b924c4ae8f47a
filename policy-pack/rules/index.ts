import type { Rule } from "../rule";
import { cgroupV1 } from "./nodes/cgroup-v1";
import { featureGate } from "./nodes/feature-gate";
import { kubeProxyMode } from "./nodes/kube-proxy-mode";
import { removedFlag } from "./nodes/removed-flag";
import { staticPodApiReference } from "./nodes/static-pod-api-reference";
import { deprecatedApi } from "./upgrade/deprecated-api";
import { removedApi } from "./upgrade/removed-api";
import { unavailableFeature } from "./upgrade/unavailable-feature";
import { hostPath } from "./workloads/host-path";
import { resourceRequests } from "./workloads/resource-requests";

/** Each family is a folder here, and each rule a file named after its id. */
export const FAMILIES: Readonly<Record<string, readonly Rule[]>> = {
  upgrade: [removedApi, deprecatedApi, unavailableFeature],
  nodes: [staticPodApiReference, kubeProxyMode, cgroupV1, featureGate, removedFlag],
  workloads: [hostPath, resourceRequests],
};

export const RULES: readonly Rule[] = Object.values(FAMILIES).flat();
