import type { GroupKind } from "./manifest";

const RBAC = "rbac.authorization.k8s.io";
const RESOURCE = "resource.k8s.io";
const KUBEADM = "kubeadm.k8s.io";

/** Kinds by group as well as name, since a custom resource may share a built-in kind's name. */
export const Kind = {
  ConfigMap: { group: "", kind: "ConfigMap" },
  LimitRange: { group: "", kind: "LimitRange" },
  Namespace: { group: "", kind: "Namespace" },
  Node: { group: "", kind: "Node" },
  PersistentVolume: { group: "", kind: "PersistentVolume" },
  PersistentVolumeClaim: { group: "", kind: "PersistentVolumeClaim" },
  Pod: { group: "", kind: "Pod" },
  ResourceQuota: { group: "", kind: "ResourceQuota" },
  Secret: { group: "", kind: "Secret" },
  Service: { group: "", kind: "Service" },
  ServiceAccount: { group: "", kind: "ServiceAccount" },
  StatefulSet: { group: "apps", kind: "StatefulSet" },
  HorizontalPodAutoscaler: { group: "autoscaling", kind: "HorizontalPodAutoscaler" },
  ClusterTrustBundle: { group: "certificates.k8s.io", kind: "ClusterTrustBundle" },
  NetworkPolicy: { group: "networking.k8s.io", kind: "NetworkPolicy" },
  PodDisruptionBudget: { group: "policy", kind: "PodDisruptionBudget" },
  DeviceClass: { group: RESOURCE, kind: "DeviceClass" },
  DeviceTaintRule: { group: RESOURCE, kind: "DeviceTaintRule" },
  ResourceClaim: { group: RESOURCE, kind: "ResourceClaim" },
  ResourceClaimTemplate: { group: RESOURCE, kind: "ResourceClaimTemplate" },
  CSIDriver: { group: "storage.k8s.io", kind: "CSIDriver" },
  StorageClass: { group: "storage.k8s.io", kind: "StorageClass" },
  Role: { group: RBAC, kind: "Role" },
  ClusterRole: { group: RBAC, kind: "ClusterRole" },
  RoleBinding: { group: RBAC, kind: "RoleBinding" },
  ClusterRoleBinding: { group: RBAC, kind: "ClusterRoleBinding" },

  KubeletConfiguration: { group: "kubelet.config.k8s.io", kind: "KubeletConfiguration" },
  KubeProxyConfiguration: { group: "kubeproxy.config.k8s.io", kind: "KubeProxyConfiguration" },
  KubeSchedulerConfiguration: { group: "kubescheduler.config.k8s.io", kind: "KubeSchedulerConfiguration" },
  ClusterConfiguration: { group: KUBEADM, kind: "ClusterConfiguration" },
  InitConfiguration: { group: KUBEADM, kind: "InitConfiguration" },
  JoinConfiguration: { group: KUBEADM, kind: "JoinConfiguration" },
  KindCluster: { group: "kind.x-k8s.io", kind: "Cluster" },
  EksNodeConfig: { group: "node.eks.aws", kind: "NodeConfig" },
} as const satisfies Record<string, GroupKind>;
