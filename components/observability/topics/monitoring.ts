import { rate, type Topic } from "./topic";

const up = 'min by (namespace, plimsoll_workload) (up{plimsoll_workload!=""})';

/** An alert for a source that is not scraped, whose own alerts could then never fire. The source always has `metric`. */
const missing = (source: string, metric: string) => ({
  expr: `absent(${metric})`,
  for: "15m",
  severity: "warning" as const,
  summary: `Prometheus has no metrics of ${source}, so their alerts cannot fire.`,
  description: "Have it scraped, or leave this alert out where it cannot be.",
});

export const monitoring: Topic = {
  id: "monitoring",
  title: "Monitoring itself",
  alerts: {
    WorkloadNotScraped: {
      expr: `${up} == 0`,
      for: "15m",
      severity: "warning",
      summary: "Prometheus cannot scrape {{ $labels.namespace }}/{{ $labels.plimsoll_workload }}.",
      description: "Check that its pods run, and that its metricsFrom or allowFrom names Prometheus.",
    },
    ApiServerNotScraped: missing("the API server", "etcd_request_duration_seconds_count"),
    SchedulerNotScraped: missing("the scheduler", "scheduler_pending_pods"),
    KubeletsNotScraped: missing("the kubelets", "kubelet_running_pods"),
    WholeNodesNotScraped: {
      ...missing("whole nodes' CPU, memory and waiting for disks", 'container_cpu_usage_seconds_total{id="/"}'),
      description: `Keep the kubelets' cAdvisor series with id="/", which kube-prometheus-stack drops by default.`,
    },
    KubeStateNotScraped: missing("kube-state-metrics", "kube_node_status_allocatable"),
    LogsHeldUp: {
      expr: `${rate("pod", 'fluentbit_output_retries_total{plimsoll_workload!=""}')} > 0 or ${rate("pod", 'fluentbit_output_dropped_records_total{plimsoll_workload!=""}')} > 0`,
      for: "10m",
      severity: "critical",
      summary: "{{ $labels.pod }} cannot deliver its node's logs to Loki.",
      description: "Read its log. It keeps 1 GB of each source, and then drops the oldest.",
    },
  },
  panels: [
    { title: "Workloads that are scraped", unit: "short", legend: "{{namespace}}/{{plimsoll_workload}}", query: up },
    {
      title: "Log lines delivered",
      unit: "reqps",
      legend: "{{name}}",
      query: rate("name", 'fluentbit_output_proc_records_total{plimsoll_workload!=""}'),
    },
  ],
};
