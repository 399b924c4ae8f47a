import { object, pod } from "../../unit/policy-pack/support/objects";

const metadata = { name: "gated", namespace: "default" };
const image = "registry.example.com/api:1";
const labelSelector = { matchLabels: { app: "api" } };
const term = { topologyKey: "zone", labelSelector, matchLabelKeys: ["track"], mismatchLabelKeys: ["tenant"] };
const httpGet = { port: 80, protocol: "HTTP2" };
const items = [{ key: "a", path: "a", user: 1000 }];
const claim = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const template = { metadata: { labels: { app: "api" } }, spec: { containers: [{ name: "app", image }] } };
const kind = (apiVersion, name, spec) => object(apiVersion, name, { spec }, metadata);

const job = {
  completionMode: "Indexed",
  completions: 2,
  backoffLimitPerIndex: 1,
  managedBy: "example.com/queue",
  podReplacementPolicy: "Failed",
  successPolicy: { rules: [{ succeededCount: 1 }] },
  scheduling: { schedulingPolicy: { basic: {} } },
  template: { spec: { ...template.spec, restartPolicy: "Never" } },
};

const devices = {
  requests: [
    {
      name: "a",
      exactly: {
        deviceClassName: "gpu",
        tolerations: [{ operator: "Exists" }],
        capacity: { requests: { memory: "1Gi" } },
        derivedAttributes: [{ name: "example.com/rack", expression: '"a"' }],
      },
    },
    { name: "b", firstAvailable: [{ name: "large", deviceClassName: "gpu" }] },
  ],
  constraints: [{ matchAttribute: "example.com/rack" }],
};

/** Valid objects that between them use the fields which a gate can drop. */
export const GATED_OBJECTS = [
  pod(
    {
      hostUsers: false,
      hostnameOverride: "api",
      os: { name: "linux" },
      resources: { limits: { cpu: "2" } },
      schedulingGroup: { podGroupName: "training" },
      securityContext: { seLinuxChangePolicy: "Recursive", supplementalGroupsPolicy: "Strict" },
      resourceClaims: [{ name: "gpu", resourceClaimName: "gpu" }],
      topologySpreadConstraints: [
        {
          maxSkew: 1,
          topologyKey: "zone",
          whenUnsatisfiable: "DoNotSchedule",
          labelSelector,
          matchLabelKeys: ["track"],
          nodeTaintsPolicy: "Honor",
        },
      ],
      affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } },
      initContainers: [
        { name: "sidecar", image, restartPolicy: "Always" },
        { name: "setup", image, restartPolicy: "Never" },
      ],
      containers: [
        {
          name: "app",
          image,
          restartPolicy: "Never",
          restartPolicyRules: [{ action: "Restart", exitCodes: { operator: "In", values: [42] } }],
          resources: { claims: [{ name: "gpu", request: "a" }] },
          resizePolicy: [{ resourceName: "cpu", restartPolicy: "NotRequired" }],
          securityContext: { procMount: "Unmasked" },
          lifecycle: { stopSignal: "SIGINT", preStop: { sleep: { seconds: 5 } }, postStart: { httpGet } },
          livenessProbe: { httpGet },
          readinessProbe: { grpc: { port: 81, mode: "TLS" } },
          volumeMounts: [
            { name: "scratch", mountPath: "/a", bindMountOptions: ["noexec"] },
            { name: "config", mountPath: "/b", readOnly: true, recursiveReadOnly: "Enabled" },
          ],
        },
      ],
      volumes: [
        { name: "scratch", emptyDir: { mode: 0o700 } },
        { name: "config", configMap: { name: "config", defaultUser: 1000, items } },
        { name: "model", image: { reference: image } },
        {
          name: "identity",
          projected: {
            defaultUser: 1000,
            sources: [
              { secret: { name: "secret", items } },
              { clusterTrustBundle: { name: "roots", path: "roots", user: 1000 } },
              { podCertificate: { signerName: "example.com/pods", keyType: "ED25519", keyPath: "key", user: 1000 } },
            ],
          },
        },
      ],
    },
    metadata,
  ),
  pod({ evictionResponders: [{ name: "example.com/drain", priority: 10_000 }] }, metadata),
  kind("batch/v1", "Job", job),
  kind("apps/v1", "StatefulSet", {
    selector: labelSelector,
    template,
    ordinals: { start: 1 },
    persistentVolumeClaimRetentionPolicy: { whenDeleted: "Delete" },
    updateStrategy: { type: "RollingUpdate", rollingUpdate: { maxUnavailable: 2 } },
  }),
  kind("v1", "PersistentVolumeClaim", { ...claim, volumeAttributesClassName: "fast" }),
  kind("v1", "Service", { ports: [{ port: 80 }], trafficDistribution: "PreferSameNode" }),
  kind("autoscaling/v2", "HorizontalPodAutoscaler", {
    scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "api" },
    maxReplicas: 2,
    behavior: { scaleUp: { tolerance: "50m" } },
  }),
  kind("resource.k8s.io/v1", "DeviceClass", { extendedResourceName: "example.com/gpu" }),
  kind("resource.k8s.io/v1", "ResourceClaimTemplate", { spec: { devices } }),
  kind("resource.k8s.io/v1", "ResourceClaim", { devices }),
  kind("storage.k8s.io/v1", "CSIDriver", {
    nodeAllocatableUpdatePeriodSeconds: 60,
    preventPodSchedulingIfMissing: true,
    seLinuxMount: true,
    serviceAccountTokenInSecrets: true,
    tokenRequests: [{ audience: "vault" }],
  }),
  kind("v1", "Node", { podPreemptionPolicy: { disableResizePreemption: ["example.com/autoscaler"] } }),
  kind("coordination.k8s.io/v1", "Lease", { strategy: "OldestEmulationVersion", preferredHolder: "api" }),
  kind("policy/v1", "PodDisruptionBudget", { selector: labelSelector, unhealthyPodEvictionPolicy: "AlwaysAllow" }),
];

/** Objects that are valid only while one gate is on. */
export const REFUSED_OBJECTS = [
  pod({ tolerations: [{ key: "tier", operator: "Gt", value: "1" }] }, metadata),
  pod({ securityContext: { seLinuxChangePolicy: "MountOption" } }, metadata),
  kind("apps/v1", "StatefulSet", { selector: labelSelector, template, updateStrategy: { type: "Recreate" } }),
  kind("autoscaling/v2", "HorizontalPodAutoscaler", {
    scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "api" },
    minReplicas: 0,
    maxReplicas: 2,
    metrics: [{ type: "External", external: { metric: { name: "queue" }, target: { type: "Value", value: "1" } } }],
  }),
];
