import { p99, rate, share, type Topic } from "./topic";

/** These labels identify a workload. Every target that the component scrapes has them. */
const OF_WORKLOAD = "namespace, plimsoll_workload";
const WORKLOAD = "{{ $labels.namespace }}/{{ $labels.plimsoll_workload }}";
const LEGEND = "{{namespace}}/{{plimsoll_workload}}";

const firstByte = p99("namespace, model", "plimsoll_gateway_first_byte_seconds_bucket");

export const gateway: Topic = {
  id: "gateway",
  title: "Inference gateway",
  alerts: {
    GatewayRequestsFail: {
      expr: `${share(OF_WORKLOAD, "plimsoll_gateway_requests_total", 'failure!="", failure!="cancelled"')} > 0.05`,
      for: "10m",
      severity: "critical",
      summary: `Over 5% of the requests to ${WORKLOAD} were allowed, and then failed.`,
      description: "Its audit lines name the model or the tool server.",
    },
    GatewayRefusesCaller: {
      expr: `${rate("namespace, caller", 'plimsoll_gateway_requests_total{decision!="allowed"}')} > 0.5`,
      for: "15m",
      severity: "warning",
      summary: "The gateway keeps refusing {{ $labels.caller }}.",
      description: "Its audit lines say why: a budget is used up, or the caller asks for what it was not granted.",
    },
    GatewayBudgetsNotShared: {
      expr: `min by (${OF_WORKLOAD}) (plimsoll_gateway_counts_are_shared) == 0`,
      for: "10m",
      severity: "warning",
      summary: `A replica of ${WORKLOAD} counts budgets alone, so callers can exceed them.`,
      description: "Check that it reaches the API server.",
    },
  },
  panels: [
    {
      title: "Requests",
      unit: "reqps",
      legend: "{{decision}} {{failure}}",
      query: rate("decision, failure", "plimsoll_gateway_requests_total"),
    },
    {
      title: "Tokens a second",
      unit: "short",
      legend: "{{caller}} on {{model}}",
      query: rate("caller, model", "plimsoll_gateway_tokens_total"),
    },
    { title: "First byte, 99th percentile", unit: "s", legend: "{{model}}", query: firstByte },
    {
      title: "Open requests",
      unit: "short",
      legend: LEGEND,
      query: `sum by (${OF_WORKLOAD}) (plimsoll_gateway_open_requests)`,
    },
    {
      title: "Tool calls",
      unit: "reqps",
      legend: "{{caller}}: {{server}}/{{tool}}",
      query: rate("caller, server, tool", "plimsoll_gateway_tool_calls_total"),
    },
  ],
};

const OF_MODEL = "namespace, model_name";
const waiting = `sum by (${OF_MODEL}) (vllm:num_requests_waiting)`;
const running = `sum by (${OF_MODEL}) (vllm:num_requests_running)`;
const cacheUsed = `max by (${OF_MODEL}) (vllm:kv_cache_usage_perc)`;
const firstToken = p99(OF_MODEL, "vllm:time_to_first_token_seconds_bucket");
const ofPod = `${OF_MODEL}, pod`;

export const vllm: Topic = {
  id: "vllm",
  title: "vLLM",
  alerts: {
    ModelHangs: {
      // vLLM's /health keeps answering while its engine hangs.
      expr: `sum by (${ofPod}) (vllm:num_requests_running) > 0 and ${rate(ofPod, "vllm:generation_tokens_total")} + ${rate(ofPod, "vllm:prompt_tokens_total")} == 0`,
      for: "5m",
      severity: "critical",
      summary: "{{ $labels.pod }} has requests, but works on none.",
      description: "Delete the pod, and look at its GPUs.",
    },
    ModelOverloaded: {
      expr: `${waiting} > 0 and ${cacheUsed} > 0.9`,
      for: "15m",
      severity: "warning",
      summary: "Requests for {{ $labels.model_name }} wait for room in its cache.",
      description: "Add a replica, or shorten its context.",
    },
    ModelSlow: {
      expr: `${firstToken} > 10`,
      for: "15m",
      severity: "warning",
      summary: "The slowest 1% of the first tokens of {{ $labels.model_name }} take over ten seconds.",
      description: "Add a replica, or lower the callers' budgets.",
    },
  },
  panels: [
    { title: "Requests that run", unit: "short", legend: "{{model_name}}", query: running },
    { title: "Requests that wait", unit: "short", legend: "{{model_name}}", query: waiting },
    { title: "Cache in use", unit: "percentunit", legend: "{{model_name}}", query: cacheUsed },
    { title: "First token, 99th percentile", unit: "s", legend: "{{model_name}}", query: firstToken },
    {
      title: "Tokens made a second",
      unit: "short",
      legend: "{{model_name}}",
      query: rate(OF_MODEL, "vllm:generation_tokens_total"),
    },
  ],
};

/** Qdrant's metric names have no prefix, so the query is limited to Plimsoll's workloads. */
const ofStore = (aggregate: string, metric: string) =>
  `${aggregate} by (${OF_WORKLOAD}) (${metric}{plimsoll_workload!=""})`;

export const qdrant: Topic = {
  id: "qdrant",
  title: "Qdrant",
  alerts: {
    VectorReplicasDead: {
      expr: `${ofStore("max", "collection_dead_replicas")} > 0`,
      for: "15m",
      severity: "warning",
      summary: `${WORKLOAD} has dead replicas of shards.`,
      description: "Bring their peer back. Drain no other node until they have recovered.",
    },
    VectorConsensusStuck: {
      expr: `${ofStore("max", "cluster_pending_operations_total")} > 0`,
      for: "15m",
      severity: "critical",
      summary: `The peers of ${WORKLOAD} cannot agree on a change.`,
      description: "Check that most of them run, and reach each other.",
    },
    VectorStoreInRecovery: {
      expr: `${ofStore("max", "app_status_recovery_mode")} == 1`,
      for: "1m",
      severity: "critical",
      summary: `A peer of ${WORKLOAD} is in recovery mode, and serves no points.`,
      description: "Give it more memory.",
    },
    VectorBackupLate: {
      expr: `time() - max by (namespace, cronjob) (kube_cronjob_status_last_successful_time or kube_cronjob_created) > 2 * 86400 and on (namespace, cronjob) label_replace(${ofStore("max", "cluster_peers_total")}, "cronjob", "$1-backup", "plimsoll_workload", "(.+)")`,
      for: "10m",
      severity: "warning",
      summary: "{{ $labels.namespace }}/{{ $labels.cronjob }} has not succeeded for two days.",
      description: "Read the log of its last Job.",
    },
  },
  panels: [
    { title: "Peers", unit: "short", legend: LEGEND, query: ofStore("min", "cluster_peers_total") },
    {
      title: "Active replicas of the weakest shard",
      unit: "short",
      legend: LEGEND,
      query: ofStore("min", "collection_active_replicas_min"),
    },
    { title: "Dead replicas", unit: "short", legend: LEGEND, query: ofStore("max", "collection_dead_replicas") },
    {
      title: "Memory of the largest peer",
      unit: "bytes",
      legend: LEGEND,
      query: ofStore("max", "memory_resident_bytes"),
    },
  ],
};
