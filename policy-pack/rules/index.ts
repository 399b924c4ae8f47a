import type { Rule } from "../engine/rule";
import { inferenceExposure } from "./ai/inference-exposure";
import { inferenceSettings } from "./ai/inference-settings";
import { vectorStore } from "./ai/vector-store";
import { coverage } from "./coverage";
import { deviceSelector } from "./gpu/device-selector";
import { gpuAccess } from "./gpu/gpu-access";
import { podCertificate } from "./identity/pod-certificate";
import { trustBundle } from "./identity/trust-bundle";
import { cgroupV1 } from "./nodes/cgroup-v1";
import { containerRuntime } from "./nodes/container-runtime";
import { featureGate } from "./nodes/feature-gate";
import { kubeProxyMode } from "./nodes/kube-proxy-mode";
import { kubeletHardening } from "./nodes/kubelet-hardening";
import { removedFlag } from "./nodes/removed-flag";
import { staticPodApiReference } from "./nodes/static-pod-api-reference";
import { versionSkew } from "./nodes/version-skew";
import { imageDigest } from "./supply-chain/image-digest";
import { imageRegistry } from "./supply-chain/image-registry";
import { imageSignature } from "./supply-chain/image-signature";
import { namespacePrivilege } from "./tenancy/namespace-privilege";
import { networkPolicy } from "./tenancy/network-policy";
import { ownership } from "./tenancy/ownership";
import { rbacEscalation } from "./tenancy/rbac-escalation";
import { addOnSupport } from "./upgrade/add-on-support";
import { deprecatedApi } from "./upgrade/deprecated-api";
import { deprecatedField } from "./upgrade/deprecated-field";
import { drainBlocker } from "./upgrade/drain-blocker";
import { invalidObject } from "./upgrade/invalid-object";
import { removedApi } from "./upgrade/removed-api";
import { removedVolumeType } from "./upgrade/removed-volume-type";
import { retiredAddon } from "./upgrade/retired-addon";
import { selinuxVolumeConflict } from "./upgrade/selinux-volume-conflict";
import { unavailableFeature } from "./upgrade/unavailable-feature";
import { hostPath } from "./workloads/host-path";
import { nativeSidecar } from "./workloads/native-sidecar";
import { podSecurity } from "./workloads/pod-security";
import { resizePolicy } from "./workloads/resize-policy";
import { resourceRequests } from "./workloads/resource-requests";
import { userNamespace } from "./workloads/user-namespace";

/** Each family is a folder here, and each rule is a file or a folder named after its id. */
export const FAMILIES: Readonly<Record<string, readonly Rule[]>> = {
  upgrade: [
    removedApi,
    deprecatedApi,
    unavailableFeature,
    invalidObject,
    removedVolumeType,
    deprecatedField,
    retiredAddon,
    addOnSupport,
    selinuxVolumeConflict,
    drainBlocker,
  ],
  nodes: [
    staticPodApiReference,
    kubeProxyMode,
    cgroupV1,
    featureGate,
    removedFlag,
    versionSkew,
    containerRuntime,
    kubeletHardening,
  ],
  workloads: [podSecurity, hostPath, resourceRequests, nativeSidecar, resizePolicy, userNamespace],
  "supply-chain": [imageDigest, imageRegistry, imageSignature],
  tenancy: [namespacePrivilege, rbacEscalation, networkPolicy, ownership],
  identity: [podCertificate, trustBundle],
  gpu: [gpuAccess, deviceSelector],
  ai: [inferenceExposure, inferenceSettings, vectorStore],
};

export const RULES: readonly Rule[] = Object.values(FAMILIES).flat();

/** Every id that a finding can carry. */
export const DOCUMENTED: readonly Pick<Rule, "id" | "docs">[] = [...RULES, coverage];
