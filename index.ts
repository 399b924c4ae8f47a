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
} from "./components/pod/sidecar/args";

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
} from "./components/pod/container-args";
export type { PodArgs } from "./components/pod/pod-args";
export { TaintEffect, type PlacementArgs, type TolerationArgs } from "./components/pod/placement";
export type { HttpProbeArgs, ProbeArgs } from "./components/pod/probe";
export type { ClaimVolumeArgs, ScratchVolumeArgs, TokenVolumeArgs, VolumeArgs } from "./components/pod/volume";
export { Protocol, type AllowFromArgs, type AllowToArgs, type NetworkPeerArgs } from "./components/pod/network-args";

export { TrustDomain } from "./components/identity/trust-domain";
export type { TrustDomainArgs } from "./components/identity/trust-domain-args";
export type { AuthorityArgs, VaultAuthorityArgs } from "./components/identity/authority-args";

export { NodePool } from "./components/cluster/pool/node-pool";
export type { AutoscaledArgs, NodePoolArgs } from "./components/cluster/pool/args";
export {
  ControlPlaneBaseline,
  type ControlPlaneBaselineArgs,
} from "./components/cluster/control-plane/control-plane-baseline";
export {
  EncryptionProvider,
  type AuditArgs,
  type EncryptionArgs,
  type EncryptionKeyArgs,
  type EtcdSnapshotArgs,
} from "./components/cluster/control-plane/args";
export type { BastionArgs, ControlPlaneHostArgs, HostArgs, SshArgs } from "./components/cluster/steps/host-args";
export type { NodeGroupArgs, NodeHostArgs, TaintArgs } from "./components/cluster/node-group/args";
export type { BaselineArgs, DrainArgs } from "./components/cluster/host-settings/args";
export type { FirewallArgs, FirewallRuleArgs } from "./components/cluster/host-settings/firewall";
export type { KubeadmArgs } from "./components/cluster/host-settings/kubeadm";
export type { LogShippingArgs } from "./components/cluster/host-settings/log-shipping";
export type { PackageSourcesArgs } from "./components/cluster/host-settings/packages";
export type { ZabbixArgs } from "./components/cluster/host-settings/zabbix";
export type { NodeReport } from "./components/cluster/node-group/register-node";
export { NodeFileRole, SelinuxMode, type NodeFacts, type NodeFile } from "./lib/contracts/nodes/facts";
export { CisStatus, type CisResult } from "./lib/contracts/nodes/cis";

export { NftablesKubeProxy } from "./components/cluster/kube-proxy/nftables-kube-proxy";
export type { NftablesKubeProxyArgs } from "./components/cluster/kube-proxy/args";

export { GpuClass } from "./components/gpu/gpu-class";
export { TimeSlice, type GpuClassArgs, type MpsArgs, type TimeSlicingArgs } from "./components/gpu/gpu-class-args";
export { GpuQuota } from "./components/gpu/gpu-quota";
export type { GpuGrantArgs, GpuQuotaArgs } from "./components/gpu/gpu-quota-args";
export { GpuFence, type GpuFenceArgs } from "./components/gpu/gpu-fence";
export { GpuQuarantine, type GpuQuarantineArgs } from "./components/gpu/gpu-quarantine";
export { GpuMeter, type GpuMeterArgs } from "./components/gpu/gpu-meter";
export { PodGang, type PodGangArgs } from "./components/workloads/pod-gang";
export { AdmissionMode } from "./components/gpu/admission-mode";
export { GpuAlignment, type GpusArgs } from "./components/pod/gpu/request";
export { GpuTier } from "./lib/contracts/gpu/grants";
export { GpuVendor } from "./lib/kubernetes/dra/vendors";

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
export type { PartArgs, PlatformArgs, WorkloadReferenceArgs } from "./components/ai/shared/args";
export type { DownloadArgs } from "./components/ai/shared/download";
export { InferenceEngine } from "./lib/contracts/ai/gateway";

export { StorageMigration } from "./components/cluster/storage-migration/storage-migration";
export type { StorageMigrationArgs } from "./components/cluster/storage-migration/args";
export { Observability } from "./components/observability/observability";
export {
  KubernetesTarget,
  type LogsArgs,
  type ObservabilityArgs,
  type OwnershipArgs,
  type TicketsArgs,
} from "./components/observability/args";

export { ArgumentError, type ArgumentFault } from "./components/core/arguments/faults";
export { FaultCode } from "./components/core/arguments/fault-code";
export type { CommonMetadataArgs } from "./components/core/common-metadata";
export type { ClusterArgs, ClusterDnsArgs } from "./components/core/cluster";
export type { ComputeArgs, ResourcesArgs } from "./components/pod/resources";
export { Annotation, Label } from "./lib/contracts/labels";
