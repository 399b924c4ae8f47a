// For each alert: series on which it fires, and the nearest ones on which it must not. A sample is a minute.

type Series = Record<string, string>;

export interface Case {
  readonly fires: Series;
  readonly quiet: Series;
  /** Those that the alert has beside the ones on every alert. */
  readonly labels?: Series;
}

export const MINUTES = 60;

const level = (value: number) => `${value}+0x${MINUTES}`;
const perMinute = (rise: number) => `0+${rise}x${MINUTES}`;
const lately = (before: number, after: number) => `${before}+0x${MINUTES - 6} ${after}+0x5`;
const withLabels = (name: string, labels: Series) =>
  `${name}{${Object.entries(labels).map(([label, value]) => `${label}="${value}"`)}}`;

/** One metric, which is too high or too low. */
const simple = (
  name: string,
  labels: Series,
  fires: string,
  quiet: string,
  others: Series = {},
  more: Series = {},
): Case => {
  const series = withLabels(name, { ...labels, ...more });
  return { fires: { [series]: fires, ...others }, quiet: { [series]: quiet, ...others }, labels };
};

/** A histogram all of whose observations are over the limit, or all under it. */
function slow(name: string, labels: Series, limit: number): Case {
  const bucket = (le: number | string) => withLabels(`${name}_bucket`, { ...labels, le: String(le) });
  const rest = { [bucket(2 * limit)]: perMinute(60), [bucket("+Inf")]: perMinute(60) };
  return {
    fires: { [bucket(limit)]: perMinute(0), ...rest },
    quiet: { [bucket(limit)]: perMinute(60), ...rest },
    labels,
  };
}

const absent = (name: string): Case => ({ fires: { up: level(1) }, quiet: { [name]: level(1) } });

const namespace = "payments";
const workload = { namespace, plimsoll_workload: "api" };
const autoscaler = { namespace, horizontalpodautoscaler: "api" };
const ofAutoscaler = (series: string, more = {}) =>
  withLabels(`kube_horizontalpodautoscaler_${series}`, { ...autoscaler, ...more });
const model = { namespace, model_name: "chat" };
const modelPod = { ...model, pod: "chat-0" };
const gpu = { Hostname: "gpu-1", gpu: "0" };
const disk = { volume_plugin: "kubernetes.io/csi:disk.example.com", operation_name: "volume_mount" };
const claim = { namespace, persistentvolumeclaim: "data" };
const quota = (resource: string, used: number) => ({
  [withLabels("kube_resourcequota", { namespace, resourcequota: "quota", resource, type: "used" })]: level(used),
  [withLabels("kube_resourcequota", { namespace, resourcequota: "quota", resource, type: "hard" })]: level(100),
});
const requested = (phase: string) => ({
  'kube_node_status_allocatable{node="a",resource="cpu"}': level(10),
  'kube_pod_container_resource_requests{namespace="payments",pod="api",container="app",node="a",resource="cpu"}':
    level(9.5),
  [`kube_pod_status_phase{namespace="payments",pod="api",phase="${phase}"}`]: level(1),
});
const atLimit = (least: number) => ({
  [ofAutoscaler("status_current_replicas")]: level(6),
  [ofAutoscaler("spec_max_replicas")]: level(6),
  [ofAutoscaler("spec_min_replicas")]: level(least),
});
const gatewayRequests = (failure: string) => ({
  [withLabels("plimsoll_gateway_requests_total", { ...workload, decision: "allowed" })]: perMinute(60),
  [withLabels("plimsoll_gateway_requests_total", { ...workload, decision: "allowed", failure })]: perMinute(30),
});
const ofIngress = (exported_namespace: string, status: number) =>
  withLabels("nginx_ingress_controller_requests", {
    namespace: "ingress",
    exported_namespace,
    ingress: "api",
    status: `${status}`,
  });
const backup = (cronjob: string) => ({
  [withLabels("cluster_peers_total", workload)]: level(3),
  [withLabels("kube_cronjob_created", { namespace, cronjob })]: level(-3 * 86400),
});
const answers = (series: (isError: boolean) => string, errors: number) => ({
  [series(false)]: perMinute(600),
  [series(true)]: perMinute(errors),
});
const ingress = (series: (isError: boolean) => string): Case => ({
  fires: answers(series, 60),
  quiet: answers(series, 6),
  labels: { route: "shop" },
});

export const CASES: Record<string, Case | Case[]> = {
  ApiServerSlow: slow("apiserver_request_sli_duration_seconds", { verb: "POST" }, 1),
  ApiServerErrors: simple(
    "apiserver_request_total",
    {},
    perMinute(10),
    perMinute(1),
    { 'apiserver_request_total{code="200"}': perMinute(100) },
    { code: "503" },
  ),
  ApiServerShedsLoad: simple(
    "apiserver_flowcontrol_rejected_requests_total",
    { priority_level: "workload-low" },
    perMinute(120),
    perMinute(6),
  ),
  WebhookBlocksRequests: {
    fires: {
      'apiserver_admission_webhook_rejection_count{name="guard",error_type="calling_webhook_error"}': perMinute(1),
    },
    quiet: { 'apiserver_admission_webhook_rejection_count{name="guard",error_type="no_error"}': perMinute(1) },
    labels: { name: "guard" },
  },
  EtcdSlow: slow("etcd_request_duration_seconds", { operation: "update" }, 0.5),
  PodsCannotBeScheduled: simple(
    "scheduler_pending_pods",
    {},
    "1 1 0 ".repeat(21),
    lately(0, 9),
    {},
    { queue: "unschedulable" },
  ),
  SchedulerFallsBehind: simple("scheduler_pending_pods", {}, level(101), level(100), {}, { queue: "active" }),

  ClusterNearlyFull: { fires: requested("Running"), quiet: requested("Succeeded"), labels: { resource: "cpu" } },
  NodeUnderPressure: simple(
    "kube_node_status_condition",
    { node: "a", condition: "DiskPressure" },
    level(1),
    level(0),
    {},
    { status: "true" },
  ),
  QuotaNearlyUsed: {
    fires: quota("requests.cpu", 95),
    quiet: { ...quota("requests.cpu", 90), ...quota("h100.deviceclass.resource.k8s.io/devices", 100) },
    labels: { namespace, resourcequota: "quota", resource: "requests.cpu" },
  },
  AutoscalerAtItsLimit: { fires: atLimit(2), quiet: atLimit(6), labels: autoscaler },
  AutoscalerCannotScale: simple(
    "kube_horizontalpodautoscaler_status_current_replicas",
    autoscaler,
    level(2),
    level(0),
    {
      [ofAutoscaler("status_condition", { condition: "ScalingActive", status: "false" })]: level(1),
    },
  ),
  NodesCannotBeAdded: [
    simple("cluster_autoscaler_failed_scale_ups_total", { reason: "timeout" }, lately(1, 2), level(1)),
    simple(
      "cluster_autoscaler_failed_scale_ups_total",
      { reason: "timeout" },
      `_x${MINUTES - 5} 1+0x5`,
      `_x${MINUTES - 5} 0+0x5`,
    ),
  ],
  IngressErrors: [
    {
      fires: {
        [ofIngress("payments", 502)]: perMinute(60),
        // A busy Ingress of the same name must not hide it.
        [ofIngress("other", 200)]: perMinute(6000),
      },
      quiet: { [ofIngress("payments", 200)]: perMinute(60) },
      labels: { namespace, route: "api" },
    },
    ingress((isError) => `nginx_ingress_controller_requests{ingress="shop",status="${isError ? 502 : 200}"}`),
    ingress((isError) => `traefik_service_requests_total{service="shop",code="${isError ? 502 : 200}"}`),
    ingress(
      (isError) =>
        `traefik_service_requests_total{service="traefik",exported_service="shop",code="${isError ? 502 : 200}"}`,
    ),
    ingress((isError) => `haproxy_backend_http_responses_total{proxy="shop",code="${isError ? 5 : 2}xx"}`),
    ingress(
      (isError) =>
        `envoy_cluster_upstream_rq_xx{envoy_cluster_name="shop",envoy_response_code_class="${isError ? 5 : 2}"}`,
    ),
  ],
  StorageOperationsSlow: slow("storage_operation_duration_seconds", disk, 60),
  StorageOperationsFail: {
    fires: {
      [withLabels("storage_operation_duration_seconds_count", { ...disk, status: "fail-unknown" })]: perMinute(1),
    },
    quiet: {
      [withLabels("storage_operation_duration_seconds_count", { ...disk, status: "success" })]: perMinute(1),
      'storage_operation_duration_seconds_count{volume_plugin="kubernetes.io/secret",status="fail-unknown"}':
        perMinute(1),
    },
    labels: disk,
  },
  NodeWaitsForDisks: simple(
    "container_pressure_io_stalled_seconds_total",
    { instance: "a" },
    perMinute(20),
    perMinute(6),
    {},
    { id: "/" },
  ),
  VolumeNearlyFull: simple("kubelet_volume_stats_available_bytes", claim, level(5), level(20), {
    [withLabels("kubelet_volume_stats_capacity_bytes", claim)]: level(100),
  }),

  CertificatesWait: simple("plimsoll_signer_oldest_pending_seconds", { namespace }, level(121), level(30)),
  CertificatesDenied: simple(
    "plimsoll_signer_requests_denied_total",
    { namespace, reason: "NamespaceNotAllowed" },
    lately(3, 4),
    level(3),
  ),
  AuthorityDown: simple("plimsoll_signer_authority_up", { namespace, authority: "vault" }, level(0), level(1)),
  AuthorityExpires: simple("plimsoll_signer_authority_signing", { namespace, authority: "old" }, level(1), level(0), {
    [withLabels("plimsoll_signer_issuer_expiry_timestamp_seconds", { namespace, authority: "old" })]: level(29 * 86400),
  }),

  GatewayRequestsFail: {
    fires: gatewayRequests("upstream_failed"),
    quiet: gatewayRequests("cancelled"),
    labels: workload,
  },
  GatewayRefusesCaller: simple(
    "plimsoll_gateway_requests_total",
    { namespace, caller: "key:reports" },
    perMinute(60),
    perMinute(6),
    {},
    { decision: "rate_limit" },
  ),
  GatewayBudgetsNotShared: simple("plimsoll_gateway_counts_are_shared", workload, level(0), level(1)),
  GpuMemoryFails: simple("DCGM_FI_DEV_ROW_REMAP_FAILURE", gpu, level(1), level(0)),
  GpuTooHot: simple("DCGM_FI_DEV_GPU_TEMP", gpu, level(86), lately(70, 90)),
  GpuUseNotMetered: simple("plimsoll_gpu_meter_current", { namespace }, level(0), level(1), {
    'plimsoll_gpu_meter_current{namespace="payments",pod="other"}': level(0),
  }),
  ModelHangs: simple("vllm:prompt_tokens_total", modelPod, level(9), perMinute(1), {
    [withLabels("vllm:num_requests_running", modelPod)]: level(2),
    [withLabels("vllm:generation_tokens_total", modelPod)]: level(9),
  }),
  ModelOverloaded: simple("vllm:kv_cache_usage_perc", model, level(0.95), level(0.5), {
    [withLabels("vllm:num_requests_waiting", model)]: level(4),
  }),
  ModelSlow: slow("vllm:time_to_first_token_seconds", model, 10),
  VectorReplicasDead: simple("collection_dead_replicas", workload, level(1), level(0), {
    'collection_dead_replicas{job="another"}': level(1),
  }),
  VectorConsensusStuck: simple("cluster_pending_operations_total", workload, level(3), lately(0, 3)),
  VectorStoreInRecovery: simple("app_status_recovery_mode", workload, level(1), level(0)),
  VectorBackupLate: [
    { fires: backup("api-backup"), quiet: backup("another-backup"), labels: { namespace, cronjob: "api-backup" } },
    simple(
      "kube_cronjob_status_last_successful_time",
      { namespace, cronjob: "api-backup" },
      level(-2 * 86400),
      level(0),
      backup("api-backup"),
    ),
  ],

  WorkloadNotScraped: simple("up", workload, level(0), level(1)),
  ApiServerNotScraped: absent("etcd_request_duration_seconds_count"),
  SchedulerNotScraped: absent("scheduler_pending_pods"),
  KubeletsNotScraped: absent("kubelet_running_pods"),
  WholeNodesNotScraped: {
    fires: { 'container_cpu_usage_seconds_total{id="/kubepods"}': level(1) },
    quiet: { 'container_cpu_usage_seconds_total{id="/"}': level(1) },
    labels: { id: "/" },
  },
  KubeStateNotScraped: absent("kube_node_status_allocatable"),
  LogsHeldUp: ["retries", "dropped_records"].map((what) =>
    simple(`fluentbit_output_${what}_total`, { pod: "logs-1" }, perMinute(1), level(7), {}, workload),
  ),
};
