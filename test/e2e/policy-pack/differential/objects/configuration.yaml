apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { team: shop }, annotations: { example.com/owner: shop@example.com } }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: api }
immutable: true
data: { mode: fast, api.yaml: "threads: 8" }
binaryData: { logo.png: aGVsbG8= }
---
apiVersion: v1
kind: Secret
metadata: { name: api-tls }
type: kubernetes.io/tls
data: { tls.crt: Y2VydA==, tls.key: a2V5 }
---
apiVersion: v1
kind: Secret
metadata: { name: registry }
type: kubernetes.io/dockerconfigjson
stringData: { .dockerconfigjson: '{"auths":{}}' }
---
apiVersion: v1
kind: ServiceAccount
metadata: { generateName: api- }
automountServiceAccountToken: false
imagePullSecrets: [{ name: registry }]
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: compute }
spec:
  hard: { pods: "20", requests.cpu: "8", limits.memory: 32Gi, requests.example.com/gpu: "2" }
  scopes: [NotTerminating]
  scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }] }
---
apiVersion: v1
kind: LimitRange
metadata: { name: defaults }
spec:
  limits:
    - type: Container
      min: { cpu: 10m }
      defaultRequest: { cpu: 100m, memory: 128Mi }
      default: { cpu: 500m, memory: 256Mi }
      max: { cpu: "4" }
      maxLimitRequestRatio: { cpu: "10" }
    - { type: PersistentVolumeClaim, max: { storage: 1Ti } }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 100000
preemptionPolicy: Never
description: For what customers see.
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandbox }
handler: runsc
overhead: { podFixed: { cpu: 250m } }
scheduling: { nodeSelector: { sandbox: "true" }, tolerations: [{ key: sandbox, operator: Exists }] }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: disk }
spec:
  accessModes: [ReadWriteOncePod]
  volumeMode: Block
  storageClassName: fast
  resources: { requests: { storage: 10Gi } }
  dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local-1 }
spec:
  capacity: { storage: 100Gi }
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  storageClassName: local
  local: { path: /mnt/disk }
  nodeAffinity:
    required:
      nodeSelectorTerms: [{ matchExpressions: [{ key: kubernetes.io/hostname, operator: In, values: [node-1] }] }]
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: shared }
spec:
  capacity: { storage: 1Ti }
  accessModes: [ReadWriteMany, ReadOnlyMany]
  volumeMode: Filesystem
  csi: { driver: files.example.com, volumeHandle: vol-1, nodePublishSecretRef: { name: files, namespace: storage } }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: fast }
provisioner: disk.example.com
parameters: { type: ssd }
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{ matchLabelExpressions: [{ key: topology.kubernetes.io/zone, values: [zone-a, zone-b] }] }]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: disk.example.com }
spec:
  fsGroupPolicy: File
  volumeLifecycleModes: [Persistent]
  tokenRequests: [{ audience: vault, expirationSeconds: 3600 }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: reader }
rules: [{ apiGroups: [""], resources: [configmaps], resourceNames: [api], verbs: [get, watch] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: "shop:monitoring" }
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { example.com/monitoring: "true" } }] }
rules: [{ nonResourceURLs: [/metrics], verbs: [get] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: reader }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader }
subjects: [{ kind: ServiceAccount, name: api }, { kind: Group, apiGroup: rbac.authorization.k8s.io, name: "oidc:shop" }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: monitoring }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "shop:monitoring" }
subjects: [{ kind: ServiceAccount, name: prometheus, namespace: monitoring }, { kind: User, name: operator }]
