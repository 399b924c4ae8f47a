import type { Minor } from "../version";

/** A flag that stops a component from starting. */
export interface RemovedFlag {
  readonly component: string;
  /** Without its dashes. */
  readonly name: string;
  /** The first minor that refuses it. Absent when that is 1.30 or older, so that every target refuses it. */
  readonly removed?: Minor;
  /** The flag still exists, but accepts only these values. */
  readonly stillTakes?: readonly string[];
  /** The field of the component's configuration file that went with it. */
  readonly field?: string;
  /** What to do besides deleting it. */
  readonly instead?: string;
}

type Row = Omit<RemovedFlag, "component" | "name"> & { names: string };

const USE_CRI = "Run a CRI runtime such as containerd, and set containerRuntimeEndpoint.";
const USE_SECURE_PORT = "Use --secure-port and --bind-address, and point health checks at HTTPS.";
const USE_SCHEDULER_CONFIG = "Move the setting into a KubeSchedulerConfiguration, given with --config.";
const USE_CLOUD_CONTROLLER = "Give it to your cloud's own cloud-controller-manager.";

const LOGGING: Row = {
  names: `add-dir-header alsologtostderr experimental-logging-sanitization log-backtrace-at log-dir log-file
    log-file-max-size logtostderr one-output skip-headers skip-log-headers stderrthreshold`,
  instead: "Components log to standard error; kube-log-runner can send that to a file.",
};

const BUILT_IN_CLOUD: Row = {
  names: "cloud-provider",
  removed: 31,
  stillTakes: ["external", ""],
  instead: "Run your cloud's own cloud-controller-manager.",
};

/** Upstream keeps no data on flags, so these were found by starting its binaries. See docs/release-data.md. */
const ROWS: Record<string, readonly Row[]> = {
  kubelet: [
    LOGGING,
    {
      names: `container-runtime docker docker-endpoint docker-only docker-root experimental-dockershim
        experimental-dockershim-root-directory image-pull-progress-deadline redirect-container-streaming`,
      instead: USE_CRI,
    },
    {
      names: "cni-bin-dir cni-cache-dir cni-conf-dir network-plugin network-plugin-mtu non-masquerade-cidr",
      instead: "The container runtime sets up CNI now.",
    },
    { names: "azure-container-registry-config", instead: "Use --image-credential-provider-config." },
    { names: "api-servers require-kubeconfig", instead: "Use --kubeconfig." },
    { names: "experimental-bootstrap-kubeconfig", instead: "Use --bootstrap-kubeconfig." },
    { names: "experimental-fail-swap-on", instead: "Set failSwapOn in the KubeletConfiguration." },
    { names: "experimental-kernel-memcg-notification", instead: "Use --kernel-memcg-notification." },
    {
      names: `allow-privileged bootstrap-checkpoint-path cadvisor-port containerized dynamic-config-dir
        enable-cadvisor-json-endpoints experimental-check-node-capabilities-before-mount host-ipc-sources
        host-network-sources host-pid-sources master-service-namespace seccomp-profile-root`,
    },
    { names: "iptables-drop-bit iptables-masquerade-bit keep-terminated-pod-volumes", removed: 31 },
    BUILT_IN_CLOUD,
    { names: "runonce", removed: 32, stillTakes: ["false", "False", "FALSE", "f", "F", "0"], field: "runOnce" },
    { names: "cloud-config", removed: 34, instead: USE_CLOUD_CONTROLLER },
    { names: "register-schedulable", removed: 34, instead: "Set registerWithTaints in the KubeletConfiguration." },
    { names: "pod-infra-container-image", removed: 35, instead: "Set the sandbox image in the container runtime." },
    {
      names: `application-metrics-count-limit boot-id-file container-hints containerd containerd-namespace
        enable-load-reader event-storage-age-limit event-storage-event-limit global-housekeeping-interval
        log-cadvisor-usage machine-id-file storage-driver-buffer-duration storage-driver-db storage-driver-host
        storage-driver-password storage-driver-secure storage-driver-table storage-driver-user`,
      removed: 37,
      instead: "The kubelet's cAdvisor can no longer be tuned, but for --housekeeping-interval.",
    },
  ],

  "kube-proxy": [
    LOGGING,
    { names: "cleanup-iptables cleanup-ipvs", instead: "Use --cleanup." },
    { names: "conntrack-max", instead: "Use --conntrack-max-per-core." },
    { names: "resource-container udp-timeout" },
    { names: "proxy-port-range", removed: 31 },
    { names: "boot-id-file machine-id-file", removed: 37 },
  ],

  "kube-apiserver": [
    LOGGING,
    { names: "address insecure-bind-address insecure-port port", instead: USE_SECURE_PORT },
    { names: "basic-auth-file", instead: "Authenticate with OIDC or client certificates." },
    { names: "experimental-encryption-provider-config", instead: "Use --encryption-provider-config." },
    { names: "service-account-api-audiences", instead: "Use --api-audiences." },
    { names: "ssh-keyfile ssh-user", instead: "Reach nodes through Konnectivity." },
    {
      names: `audit-dynamic-configuration deserialization-cache-size enable-swagger-ui etcd-quorum-read
        identity-lease-duration-seconds identity-lease-renew-interval-seconds kubelet-https master-service-namespace
        repair-malformed-updates storage-versions tls-ca-file`,
    },
    { names: "cloud-provider-gce-l7lb-src-cidrs cloud-provider-gce-lb-src-cidrs", removed: 31 },
    { names: "cloud-config cloud-provider", removed: 33, instead: "The API server no longer talks to a cloud." },
  ],

  "kube-controller-manager": [
    LOGGING,
    { names: "address port", instead: USE_SECURE_PORT },
    { names: "experimental-cluster-signing-duration", instead: "Use --cluster-signing-duration." },
    {
      names: "enable-taint-manager pod-eviction-timeout",
      instead: "Pods are evicted by taints: set tolerationSeconds, or its default on the API server.",
    },
    {
      names: `deleting-pods-burst deleting-pods-qps deployment-controller-sync-period
        horizontal-pod-autoscaler-use-rest-clients register-retry-count`,
    },
    {
      names: "horizontal-pod-autoscaler-downscale-delay horizontal-pod-autoscaler-upscale-delay",
      removed: 31,
      instead: "Set spec.behavior on each HorizontalPodAutoscaler.",
    },
    {
      names: "cloud-provider-gce-lb-src-cidrs volume-host-allow-local-loopback volume-host-cidr-denylist",
      removed: 31,
    },
    BUILT_IN_CLOUD,
    { names: "concurrent-service-syncs", removed: 37, instead: USE_CLOUD_CONTROLLER },
  ],

  "kube-scheduler": [
    LOGGING,
    { names: "address port", instead: USE_SECURE_PORT },
    {
      names: `algorithm-provider failure-domains hard-pod-affinity-symmetric-weight policy-config-file policy-configmap
        policy-configmap-namespace scheduler-name use-legacy-policy-config`,
      instead: USE_SCHEDULER_CONFIG,
    },
    {
      names: "lock-object-name lock-object-namespace",
      instead: "Use --leader-elect-resource-name and --leader-elect-resource-namespace.",
    },
  ],
};

export const REMOVED_FLAGS: readonly RemovedFlag[] = Object.entries(ROWS).flatMap(([component, rows]) =>
  rows.flatMap(({ names, ...facts }) => names.split(/\s+/).map((name) => ({ component, name, ...facts }))),
);
