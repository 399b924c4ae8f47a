export { RegulatedNamespace } from "./components/tenancy/regulated-namespace";
export {
  Criticality,
  DataClassification,
  type RegulatedNamespaceArgs,
} from "./components/tenancy/regulated-namespace-args";
export type { QuotaArgs } from "./components/tenancy/quota";
export type { TeamAccessArgs } from "./components/tenancy/team-access";

export { HardenedWorkload } from "./components/workloads/hardened-workload";
export {
  Rollout,
  type AutoscalingArgs,
  type HardenedWorkloadArgs,
} from "./components/workloads/hardened-workload-args";

export {
  HttpMethod,
  type CallArgs,
  type CallerArgs,
  type MutualTlsArgs,
  type RouteArgs,
} from "./components/identity/sidecar/args";

export {
  ResizeRestart,
  type CommonContainerArgs,
  type ContainerArgs,
  type InitContainerArgs,
  type MountArgs,
  type PortArgs,
  type ResizePolicyArgs,
  type SecretKeyArgs,
  type SidecarArgs,
} from "./components/pods/container-args";
export { TaintEffect, type PodArgs, type TolerationArgs } from "./components/pods/pod-args";
export type { HttpProbeArgs, ProbeArgs } from "./components/pods/probe";
export type { ClaimVolumeArgs, ScratchVolumeArgs, TokenVolumeArgs, VolumeArgs } from "./components/pods/volume";
export { Protocol, type AllowFromArgs, type AllowToArgs, type NetworkPeerArgs } from "./components/network/rule-args";

export { TrustDomain } from "./components/identity/trust-domain";
export type { TrustDomainArgs } from "./components/identity/trust-domain-args";
export type { AuthorityArgs, VaultAuthorityArgs } from "./components/identity/authority-args";

export { ArgumentError, type ArgumentFault } from "./components/arguments/faults";
export type { ClusterArgs, ClusterDnsArgs } from "./components/cluster";
export type { ComputeArgs, ResourcesArgs } from "./components/resources";
export { Annotation, Label } from "./kubernetes/labels";
