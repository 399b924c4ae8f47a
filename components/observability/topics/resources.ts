import { hasIncreased, p99, rate, type Topic } from "./topic";

const isLive = 'max by (namespace, pod) (kube_pod_status_phase{phase=~"Pending|Running"} == 1)';
const requests =
  'max by (namespace, pod, container, node, resource) (kube_pod_container_resource_requests{resource=~"cpu|memory", node!=""})';
const allocatable = "max by (node, resource) (kube_node_status_allocatable)";
const requested = `sum by (resource) (${requests} * on (namespace, pod) group_left () ${isLive}) / sum by (resource) (${allocatable})`;
const pressure = 'max by (node, condition) (kube_node_status_condition{condition=~".+Pressure", status="true"})';
const quota = (type: string) => `max by (namespace, resourcequota, resource) (kube_resourcequota{type="${type}"})`;
const quotaUsed = `${quota("used")} / (${quota("hard")} > 0)`;

export const saturation: Topic = {
  id: "saturation",
  title: "Saturation",
  alerts: {
    ClusterNearlyFull: {
      expr: `${requested} > 0.9`,
      for: "15m",
      severity: "warning",
      summary: "Pods request over 90% of the nodes' {{ $labels.resource }}.",
      description: "Add nodes. The pods of one that is drained may have nowhere to go.",
    },
    NodeUnderPressure: {
      expr: `${pressure} == 1`,
      for: "5m",
      severity: "critical",
      summary: "{{ $labels.node }} has {{ $labels.condition }}, and evicts pods.",
      description: "Free what it lacks, or drain it.",
    },
    QuotaNearlyUsed: {
      // GPU quotas are left out, because they are meant to be used in full.
      expr: `(${quotaUsed}) > 0.9 and on (resource) kube_resourcequota{resource=~"pods|(requests|limits)[.](cpu|memory|storage)"}`,
      for: "30m",
      severity: "warning",
      summary: "{{ $labels.namespace }} has used over 90% of its quota of {{ $labels.resource }}.",
      description: "Raise the quota. A rollout may not find room for its spare pod.",
    },
  },
  panels: [
    { title: "Share of the nodes that is requested", unit: "percentunit", legend: "{{resource}}", query: requested },
    {
      title: "Nodes under pressure",
      unit: "short",
      legend: "{{condition}}",
      query: `sum by (condition) (${pressure})`,
    },
    {
      title: "The fullest quotas",
      unit: "percentunit",
      legend: "{{namespace}} {{resource}}",
      query: `topk(10, ${quotaUsed})`,
    },
    {
      title: "CPU that nodes use, in cores",
      unit: "short",
      legend: "{{instance}}",
      query: `topk(10, ${rate("instance", 'container_cpu_usage_seconds_total{id="/"}')})`,
    },
    {
      title: "Memory that nodes use",
      unit: "bytes",
      legend: "{{instance}}",
      query: 'topk(10, max by (instance) (container_memory_working_set_bytes{id="/"}))',
    },
  ],
};

const ofAutoscaler = (series: string) =>
  `max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_${series})`;
const [current, least, most] = [
  ofAutoscaler("status_current_replicas"),
  ofAutoscaler("spec_min_replicas"),
  ofAutoscaler("spec_max_replicas"),
];

export const autoscalers: Topic = {
  id: "autoscalers",
  title: "Autoscalers",
  alerts: {
    AutoscalerAtItsLimit: {
      expr: `${current} >= ${most} > ${least}`,
      for: "15m",
      severity: "warning",
      summary: "{{ $labels.namespace }}/{{ $labels.horizontalpodautoscaler }} runs as many pods as it may.",
      description: "Raise maxReplicas, or find what makes the load.",
    },
    AutoscalerCannotScale: {
      // An autoscaler is inactive on purpose while its workload is scaled to zero.
      expr: `${ofAutoscaler('status_condition{condition=~"ScalingActive|AbleToScale", status="false"}')} == 1 and ${current} > 0`,
      for: "15m",
      severity: "warning",
      summary: "{{ $labels.namespace }}/{{ $labels.horizontalpodautoscaler }} cannot scale.",
      description: "Its conditions say why. Most often the metrics API is down.",
    },
    NodesCannotBeAdded: {
      expr: hasIncreased("reason", "cluster_autoscaler_failed_scale_ups_total"),
      for: "1m",
      severity: "warning",
      summary: "The cluster autoscaler failed to add a node: {{ $labels.reason }}.",
      description: "Look at the provider's quota, and at whether new nodes can join.",
    },
  },
  panels: [
    {
      title: "Pods, as a share of the most allowed",
      unit: "percentunit",
      legend: "{{namespace}}/{{horizontalpodautoscaler}}",
      query: `topk(10, ${current} / ${most})`,
    },
    {
      title: "Decisions",
      unit: "reqps",
      legend: "{{action}}, error {{error}}",
      query: rate("action, error", "horizontal_pod_autoscaler_controller_reconciliations_total"),
    },
    {
      title: "Pods that wait for a new node",
      unit: "short",
      legend: "pods",
      query: "sum(cluster_autoscaler_unschedulable_pods_count)",
    },
  ],
};

/** Leaves out the volumes that have no storage behind them, such as ConfigMaps and tokens. */
const OF_DISKS = 'volume_plugin!~"kubernetes.io/(configmap|secret|projected|downward-api|empty-dir|host-path)"';
const latency = p99("volume_plugin, operation_name", `storage_operation_duration_seconds_bucket{${OF_DISKS}}`);
const failures = rate(
  "volume_plugin, operation_name",
  `storage_operation_duration_seconds_count{${OF_DISKS}, status!="success"}`,
);
const ofVolume = (bytes: string) => `max by (namespace, persistentvolumeclaim) (kubelet_volume_stats_${bytes}_bytes)`;
const fullness = `1 - ${ofVolume("available")} / ${ofVolume("capacity")}`;
const diskWait = 'max by (instance) (rate(container_pressure_io_stalled_seconds_total{id="/"}[5m]))';

export const storage: Topic = {
  id: "storage",
  title: "Storage",
  alerts: {
    StorageOperationsSlow: {
      expr: `${latency} > 60`,
      for: "10m",
      severity: "warning",
      summary: "The slowest 1% of {{ $labels.operation_name }} on {{ $labels.volume_plugin }} take over a minute.",
      description: "Look at the CSI driver and its storage. Each drain waits for these.",
    },
    StorageOperationsFail: {
      expr: `${failures} > 0`,
      for: "15m",
      severity: "warning",
      summary: "{{ $labels.operation_name }} keeps failing on {{ $labels.volume_plugin }}.",
      description: "The pods' FailedMount and FailedAttachVolume events say why.",
    },
    NodeWaitsForDisks: {
      expr: `${diskWait} > 0.2`,
      for: "15m",
      severity: "warning",
      summary: "All work on {{ $labels.instance }} waits for disks over 20% of the time.",
      description: "Find the pod that reads or writes most, or give the node faster disks.",
    },
    VolumeNearlyFull: {
      expr: `${fullness} > 0.9`,
      for: "10m",
      severity: "critical",
      summary: "{{ $labels.namespace }}/{{ $labels.persistentvolumeclaim }} is over 90% full.",
      description: "Enlarge the claim, or delete data.",
    },
  },
  panels: [
    {
      title: "Attaching and mounting, 99th percentile",
      unit: "s",
      legend: "{{operation_name}} {{volume_plugin}}",
      query: latency,
    },
    { title: "Operations that fail", unit: "reqps", legend: "{{operation_name}} {{volume_plugin}}", query: failures },
    {
      title: "Time in which all work waits for disks",
      unit: "percentunit",
      legend: "{{instance}}",
      query: `topk(10, ${diskWait})`,
    },
    {
      title: "The fullest volumes",
      unit: "percentunit",
      legend: "{{namespace}}/{{persistentvolumeclaim}}",
      query: `topk(10, ${fullness})`,
    },
  ],
};
