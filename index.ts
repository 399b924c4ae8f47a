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
  type GangArgs,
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

export { NodePool } from "./components/nodes/pool/node-pool";
export type { AutoscaledArgs, NodePoolArgs } from "./components/nodes/pool/args";
export { ControlPlaneBaseline, type ControlPlaneBaselineArgs } from "./components/nodes/control-plane-baseline";
export {
  EncryptionProvider,
  type AuditArgs,
  type EncryptionArgs,
  type EncryptionKeyArgs,
  type EtcdSnapshotArgs,
} from "./components/nodes/control-plane/args";
export type { BastionArgs, ControlPlaneHostArgs, HostArgs, SshArgs } from "./components/nodes/remote/host-args";
export type { NodeGroupArgs, NodeHostArgs, TaintArgs } from "./components/nodes/members/args";
export type { BaselineArgs, DrainArgs } from "./components/nodes/baseline/args";
export type { FirewallArgs, FirewallRuleArgs } from "./components/nodes/baseline/firewall";
export type { KubeadmArgs } from "./components/nodes/baseline/kubeadm";
export type { LogShippingArgs } from "./components/nodes/baseline/log-shipping";
export type { PackageSourcesArgs } from "./components/nodes/baseline/packages";
export type { ZabbixArgs } from "./components/nodes/baseline/zabbix";
export type { NodeReport } from "./components/nodes/members/admission";
export { NodeFileRole, SelinuxMode, type NodeFacts, type NodeFile } from "./kubernetes/nodes/facts";
export { CisStatus, type CisResult } from "./kubernetes/nodes/cis";

export { NftablesKubeProxy } from "./components/nodes/kube-proxy/nftables-kube-proxy";
export type { NftablesKubeProxyArgs } from "./components/nodes/kube-proxy/args";

export { GpuClass } from "./components/gpu/gpu-class";
export { TimeSlice, type GpuClassArgs, type MpsArgs, type TimeSlicingArgs } from "./components/gpu/gpu-class-args";
export { GpuQuota } from "./components/gpu/gpu-quota";
export type { GpuGrantArgs, GpuQuotaArgs } from "./components/gpu/gpu-quota-args";
export { GpuFence, type GpuFenceArgs } from "./components/gpu/gpu-fence";
export { GpuQuarantine, type GpuQuarantineArgs } from "./components/gpu/gpu-quarantine";
export { GpuMeter, type GpuMeterArgs } from "./components/gpu/gpu-meter";
export { PodGang, type PodGangArgs } from "./components/gpu/pod-gang";
export { AdmissionMode } from "./components/gpu/admission";
export { GpuAlignment, type GpusArgs } from "./components/gpu/request";
export { GpuTier } from "./kubernetes/gpu/grants";
export { GpuVendor } from "./kubernetes/gpu/vendors";

export { PrivateAiStack } from "./components/ai/stack/private-ai-stack";
export type {
  ConsumerArgs,
  PrivateAiStackArgs,
  StackAgentArgs,
  StackModelArgs,
  StackOllamaArgs,
} from "./components/ai/stack/args";
export { VllmServer } from "./components/ai/vllm/vllm-server";
export {
  ModelTask,
  type HubArgs,
  type VllmModelArgs,
  type VllmServerArgs,
  type WeightsArgs,
} from "./components/ai/vllm/args";
export type { FitArgs } from "./components/ai/vllm/fit";
export { OllamaServer } from "./components/ai/ollama/ollama-server";
export type { OllamaServerArgs, OllamaSettingsArgs } from "./components/ai/ollama/args";
export { QdrantCluster } from "./components/ai/qdrant/qdrant-cluster";
export type {
  BackupArgs,
  QdrantCallerArgs,
  QdrantClusterArgs,
  VectorGrantArgs,
  VectorStoreArgs,
} from "./components/ai/qdrant/args";
export { CollectionAccess, VectorDistance, type CollectionArgs } from "./components/ai/qdrant/collections";
export { InferenceGateway } from "./components/ai/gateway/inference-gateway";
export type {
  GatewayCallerArgs,
  GatewayModelArgs,
  GatewayOptionsArgs,
  GrantArgs,
  InferenceGatewayArgs,
  KeyHolderArgs,
  ModelGrantArgs,
  ToolCredentialArgs,
  ToolGrantArgs,
  ToolServerArgs,
} from "./components/ai/gateway/args";
export { AgentRuntime } from "./components/ai/agents/agent-runtime";
export type { AgentProgramArgs, AgentRuntimeArgs } from "./components/ai/agents/args";
export type { PartArgs, PlacementArgs, PlatformArgs, WorkloadReferenceArgs } from "./components/ai/shared/args";
export type { DownloadArgs } from "./components/ai/shared/download";
export { InferenceEngine } from "./kubernetes/ai/gateway";

export { StorageMigration } from "./components/operations/storage-migration";
export type { StorageMigrationArgs } from "./components/operations/storage-migration-args";
export { Observability } from "./components/operations/observability/observability";
export {
  KubernetesTarget,
  type LogsArgs,
  type ObservabilityArgs,
  type OwnershipArgs,
  type TicketsArgs,
} from "./components/operations/observability/args";

export { ArgumentError, type ArgumentFault } from "./components/arguments/faults";
export type { ClusterArgs, ClusterDnsArgs } from "./components/cluster";
export type { ComputeArgs, ResourcesArgs } from "./components/resources";
export { Annotation, Label } from "./kubernetes/labels";
