import type { HardenedWorkloadArgs, RegulatedNamespaceArgs, TrustDomainArgs } from "../../../../index";

export const minimalNamespace = {
  owner: "payments-engineering",
  businessService: "card-payments",
  criticality: "critical",
  dataClassification: "restricted",
} satisfies RegulatedNamespaceArgs;

export const minimalContainer = {
  image: "registry.example.com/api:1",
  resources: { requests: { cpu: "100m", memory: "64Mi" } },
};

export const minimalWorkload = { namespace: "payments", container: minimalContainer } satisfies HardenedWorkloadArgs;

// Between them, the examples below use every argument. schema.test.ts holds them to that.

export const commonMetadata = {
  commonLabels: { "example.com/programme": "payments" },
  commonAnnotations: { "example.com/runbook": "https://wiki.example.com/payments" },
};

export const fullNamespace = {
  ...minimalNamespace,
  name: "every-argument",
  podSecurityVersion: "1.36",
  installClaimGuard: true,
  quota: { requests: { cpu: "8", memory: "16Gi" }, limits: { cpu: "16", memory: "32Gi" }, pods: 20, storage: "10Gi" },
  containerDefaults: { requests: { cpu: "50m", memory: "32Mi" }, limits: { cpu: "200m", memory: "96Mi" } },
  access: {
    viewers: ["auditors"],
    operators: ["on-call"],
    deployers: ["pipeline"],
    networkPolicies: ["api"],
    gpus: true,
  },
  labels: { "example.com/cost-centre": "4711" },
  ...commonMetadata,
  annotations: { "example.com/runbook": "https://example.com/runbook" },
  cluster: {
    version: "v1.37.2",
    featureGates: { ImageVolume: true },
    imageMirror: "mirror.example.com/cache",
    userNamespaces: true,
    dns: { namespace: "dns", podLabels: { app: "coredns" }, port: 5353, cidrs: ["192.0.2.53/32"] },
  },
} satisfies RegulatedNamespaceArgs;

export const SECRET_VALUE = "correct-horse-battery";

const everyContainer = {
  ...minimalContainer,
  command: ["/bin/run"],
  args: ["--verbose"],
  env: { MODE: "strict" },
  secretEnv: { PASSWORD: SECRET_VALUE },
  envFromSecrets: { TOKEN: { secret: "existing", key: "token" } },
  runAsUser: 1001,
};

const everyLongRunningContainer = {
  ...everyContainer,
  startupProbe: {
    command: ["/bin/started"],
    initialDelaySeconds: 1,
    periodSeconds: 2,
    timeoutSeconds: 2,
    failureThreshold: 30,
  },
  readinessProbe: { http: { path: "/ready", port: 8443, tls: true } },
  livenessProbe: { tcpPort: 8443 },
  resizePolicy: { cpu: "RestartContainer", memory: "NotRequired" } as const,
};

export const fullWorkload = {
  name: "api",
  namespace: fullNamespace.name,
  container: {
    ...everyLongRunningContainer,
    resources: { requests: { cpu: "500m", memory: "1Gi" }, limits: { cpu: "1", memory: "2Gi" } },
    ports: [
      { name: "https", port: 8443 },
      { name: "gossip", port: 7946, protocol: "UDP" },
    ],
    mounts: [
      { volume: "cache", path: "/cache" },
      { volume: "settings", path: "/etc/app.yaml", subPath: "app.yaml", readOnly: true },
      { volume: "keys", path: "/keys" },
      { volume: "shared-settings", path: "/shared/settings" },
      { volume: "shared-keys", path: "/shared/keys" },
      { volume: "model", path: "/model" },
    ],
  },
  sidecars: [
    {
      ...everyLongRunningContainer,
      name: "proxy",
      ports: [{ name: "admin", port: 9901 }],
      livenessProbe: { grpcPort: 9901 },
      mounts: [{ volume: "identity", path: "/identity" }],
    },
    { ...minimalContainer, name: "agent" },
  ],
  initContainers: [{ ...everyContainer, name: "migrate", mounts: [{ volume: "cache", path: "/cache" }] }],
  volumes: {
    cache: { scratch: { size: "64Mi", inMemory: true } },
    settings: { files: { "app.yaml": "debug: false\n" } },
    keys: { secretFiles: { "signing.key": SECRET_VALUE } },
    "shared-settings": { configMap: "existing" },
    "shared-keys": { secret: "existing" },
    model: { image: "registry.example.com/model:1" },
    identity: { serviceAccountToken: { audience: "vault", expirationSeconds: 900 } },
  },
  runAsUser: 1000,
  runAsGroup: 2000,
  automountServiceAccountToken: true,
  imagePullSecrets: ["registry"],
  nodeSelector: { "kubernetes.io/os": "linux" },
  tolerations: [{ key: "example.com/dedicated", value: "payments", effect: "NoSchedule" }, { key: "example.com/spot" }],
  priorityClassName: "every-argument",
  terminationGracePeriodSeconds: 5,
  labels: { "example.com/tier": "backend" },
  ...commonMetadata,
  podAnnotations: { "example.com/scrape": "true" },
  serviceAccountAnnotations: { "example.com/role": "payments" },
  autoscaling: { minReplicas: 1, maxReplicas: 3, cpuPercent: 60 },
  maxUnavailable: 2,
  allowFrom: [
    { workload: "web", podLabels: { track: "stable" }, namespace: "shop", ports: ["https"] },
    { cidr: "192.0.2.0/24" },
  ],
  allowTo: [
    { workload: "ledger", podLabels: { track: "stable" }, namespace: "core" },
    { cidr: "198.51.100.0/24", ports: [514], protocol: "UDP" },
  ],
  cluster: fullNamespace.cluster,
} satisfies HardenedWorkloadArgs;

const devices = { "example.com/gpu": 1 };

/** The arguments that exclude those of `fullWorkload`, or that a node without devices could not run. */
export const deviceWorkload = {
  namespace: fullNamespace.name,
  container: { ...minimalContainer, devices, mounts: [{ volume: "data", path: "/data" }] },
  sidecars: [{ ...minimalContainer, name: "monitor", devices }],
  initContainers: [{ ...minimalContainer, name: "warm-up", devices }],
  volumes: { data: { claim: { name: "existing", nfs: true } } },
  hostUsersReason: "The vendor's driver needs it.",
  replicas: 0,
  rollout: "recreate",
} satisfies HardenedWorkloadArgs;

/** Calls and is called over mutual TLS, which would put the ports of `fullWorkload` behind a sidecar. */
export const mutualTlsWorkload = {
  namespace: fullNamespace.name,
  container: {
    ...minimalContainer,
    ports: [
      { name: "http", port: 8080 },
      { name: "grpc", port: 9000 },
      { name: "metrics", port: 9090 },
    ],
    startupProbe: { grpcPort: 9000 },
    livenessProbe: { http: { path: "/live", port: 8080 } },
  },
  replicas: 3,
  trustDomain: "elsewhere.example.com",
  callers: [
    { workload: "web", namespace: "shop", ports: ["http"], routes: [{ methods: ["GET"], path: "/accounts/{id}" }] },
    { workload: "batch" },
  ],
  calls: [
    { workload: "ledger", namespace: "core", port: 8080, localPort: 18080 },
    { workload: "rates", port: 7000 },
  ],
  mutualTls: { image: "registry.example.com/nginx:1", resources: { requests: { cpu: "20m", memory: "48Mi" } } },
  allowFrom: [{ namespace: "monitoring", ports: ["metrics"] }],
} satisfies HardenedWorkloadArgs;

export const fullTrustDomain = {
  domain: "prod.example.com",
  allowedNamespaces: [fullNamespace.name],
  authorities: {
    generated: {},
    company: { secret: "intermediate" },
    vault: {
      vault: {
        address: "https://vault.example.com:8200",
        serverCa: "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n",
        namespace: "bank/platform",
        authMount: "clusters/prod",
        authRole: "plimsoll-signer",
        audience: "vault.example.com",
        pkiMount: "pki/workloads",
        pkiRole: "pods",
        issuer: "second",
      },
    },
  },
  signWith: "company",
  distrust: ["stolen"],
  certificateLifetimeSeconds: 7200,
  propagationSeconds: 600,
  clusterDomain: "cluster.example",
  namespace: fullNamespace.name,
  owner: "security",
  replicas: 3,
  resources: fullWorkload.container.resources,
  nodeImage: "registry.example.com/node:24",
  imagePullSecrets: fullWorkload.imagePullSecrets,
  nodeSelector: fullWorkload.nodeSelector,
  tolerations: fullWorkload.tolerations,
  priorityClassName: fullWorkload.priorityClassName,
  allowFrom: [{ namespace: "monitoring", ports: ["metrics"] }],
  labels: fullWorkload.labels,
  ...commonMetadata,
  cluster: fullNamespace.cluster,
} satisfies TrustDomainArgs;

/** The arguments that replace some of `fullTrustDomain`'s children. */
export const ownImageTrustDomain = {
  domain: fullTrustDomain.domain,
  image: "registry.example.com/plimsoll-signer:1",
  allowTo: [{ cidr: "192.0.2.1/32", ports: [6443] }],
} satisfies TrustDomainArgs;
