/** What components write on objects and rules read back. These names are API: see docs/labels.md. */
export const Label = {
  owner: "plimsoll/owner",
  businessService: "plimsoll/business-service",
  criticality: "plimsoll/criticality",
  dataClassification: "plimsoll/data-classification",
  /** On pods: the workload that they belong to. Selectors and network rules use this label and no other. */
  workload: "plimsoll/workload",
  /** On nodes: the kubelet's release, such as "1.36". Pods that need a later one keep away. */
  kubeletVersion: "plimsoll/kubelet-version",
  /** On nodes: the NodePool or ControlPlaneBaseline that they belong to. */
  pool: "plimsoll/pool",
  /** On nodes: "true" if the kernel can run pods in user namespaces, otherwise "false". */
  userNamespaces: "plimsoll/user-namespaces",
  /** On a GpuQuota's ResourceQuotas: who pays for the devices. */
  costCentre: "plimsoll/cost-centre",
  /** On a GpuQuota's ResourceQuotas: the highest tier that the namespace's pods with GPUs may have. */
  gpuTier: "plimsoll/gpu-tier",
  /** On the admission policies that restrict access to GPUs, and on their bindings. */
  gpuAdmission: "plimsoll/gpu-admission",
  /** On the admission policies that protect a QdrantCluster's data, and on their bindings: its namespace. */
  guardsDataIn: "plimsoll/guards-data-in",
  /** On a Namespace, and on the marker object in it: the namespace cannot be deleted while it holds volume claims. */
  guardsVolumeClaims: "plimsoll/guards-volume-claims",
} as const;

export const Annotation = {
  /** On a pod template that shares the host's user namespace: why it has to. */
  hostUsersReason: "plimsoll/host-users-reason",
  /** On an object: those of its fields that an older Pulumi provider would drop. */
  recentFields: "plimsoll/recent-fields",
  /** On a StorageVersionMigration: what it was run for. */
  trigger: "plimsoll/trigger",
  /** On an admission policy for GPUs: the device classes that it allows, separated by commas. */
  grantedClasses: "plimsoll/granted-classes",
  /** On a DeviceClass: what one device costs for an hour, such as "2.5 EUR". */
  hourlyPrice: "plimsoll/hourly-price",
  /** On a DeviceTaintRule: why its devices are in quarantine. */
  quarantineReason: "plimsoll/quarantine-reason",
  /** On a pod template whose application can write to its root: why it has to. */
  writableRootReason: "plimsoll/writable-root-reason",
  /** On a StorageClass: what encrypts its volumes, where its parameters do not show it. */
  encryptedBy: "plimsoll/encrypted-by",
  /** On a claim that a Job fills with models: what it is to hold. */
  contents: "plimsoll/contents",
  /** On a protected Namespace: "true" allows it to be deleted with its volume claims. */
  deleteVolumeClaims: "plimsoll/delete-volume-claims",
} as const;
