import { rate, type Topic } from "./topic";

const isUp = 'min by (namespace, plimsoll_workload) (up{plimsoll_workload!=""})';

/** A metric that each source always has. Without the source, its alerts could never fire. */
const missing = (source: string, metric: string) => ({
  when: `absent(${metric})`,
  lasts: "15m",
  severity: "warning" as const,
  summary: `Prometheus has no metrics of ${source}, so their alerts cannot fire.`,
  fix: "Have it scraped, or leave this alert out where it cannot be.",
});

export const monitoring: Topic = {
  id: "monitoring",
  title: "Monitoring itself",
  alerts: {
    WorkloadNotScraped: {
      when: `${isUp} == 0`,
      lasts: "15m",
      severity: "warning",
      summary: "Prometheus cannot scrape {{ $labels.namespace }}/{{ $labels.plimsoll_workload }}.",
      fix: "Check that its pods run, and that its metricsFrom or allowFrom names Prometheus.",
    },
    ApiServerNotScraped: missing("the API server", "etcd_request_duration_seconds_count"),
    SchedulerNotScraped: missing("the scheduler", "scheduler_pending_pods"),
    KubeletsNotScraped: missing("the kubelets", "kubelet_running_pods"),
    WholeNodesNotScraped: {
      ...missing("whole nodes' CPU, memory and waiting for disks", 'container_cpu_usage_seconds_total{id="/"}'),
      fix: `Keep the kubelets' cAdvisor series with id="/", which kube-prometheus-stack drops by default.`,
    },
    KubeStateNotScraped: missing("kube-state-metrics", "kube_node_status_allocatable"),
    LogsHeldUp: {
      when: `${rate("pod", 'fluentbit_output_retries_total{plimsoll_workload!=""}')} > 0 or ${rate("pod", 'fluentbit_output_dropped_records_total{plimsoll_workload!=""}')} > 0`,
      lasts: "10m",
      severity: "critical",
      summary: "{{ $labels.pod }} cannot deliver its node's logs to Loki.",
      fix: "Read its log. It keeps 1 GB of each source, and then drops the oldest.",
    },
  },
  panels: [
    { title: "Workloads that are scraped", unit: "short", legend: "{{namespace}}/{{plimsoll_workload}}", query: isUp },
    {
      title: "Log lines delivered",
      unit: "reqps",
      legend: "{{name}}",
      query: rate("name", 'fluentbit_output_proc_records_total{plimsoll_workload!=""}'),
    },
  ],
};
