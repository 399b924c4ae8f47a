import { p99, rate, share, type Topic } from "./topic";

/** This is the latency of Kubernetes' own SLO, which leaves out the time spent in webhooks and queues. */
const latency = p99(
  "verb",
  'apiserver_request_sli_duration_seconds_bucket{verb=~"GET|POST|PUT|PATCH|APPLY|DELETE", subresource!~"log|exec|attach|portforward|proxy"}',
);
const errors = share("", "apiserver_request_total", 'code=~"5.."');
const rejected = rate("priority_level", "apiserver_flowcontrol_rejected_requests_total");
const webhookErrors = rate("name", 'apiserver_admission_webhook_rejection_count{error_type="calling_webhook_error"}');
const etcdLatency = p99("operation", 'etcd_request_duration_seconds_bucket{operation=~"get|create|update|delete"}');

export const apiServer: Topic = {
  id: "api-server",
  title: "API server",
  alerts: {
    ApiServerSlow: {
      expr: `${latency} > 1`,
      for: "10m",
      severity: "warning",
      summary: "The slowest 1% of {{ $labels.verb }} requests take over a second.",
      description: "Look at etcd's latency, and at the control plane's CPU and memory.",
    },
    ApiServerErrors: {
      expr: `${errors} > 0.05`,
      for: "5m",
      severity: "critical",
      summary: "Over 5% of requests to the API server fail.",
      description: "Read its log, and look for an aggregated API or a webhook that is down.",
    },
    ApiServerShedsLoad: {
      expr: `${rejected} > 1`,
      for: "10m",
      severity: "warning",
      summary: "The API server turns away requests at the priority level {{ $labels.priority_level }}.",
      description: "Find the busiest client in the audit log.",
    },
    WebhookBlocksRequests: {
      expr: `${webhookErrors} > 0`,
      for: "10m",
      severity: "critical",
      summary: "The webhook {{ $labels.name }} does not answer, and fails closed.",
      description: "Restore its pods. Until then, a drain may not finish.",
    },
    EtcdSlow: {
      expr: `${etcdLatency} > 0.5`,
      for: "10m",
      severity: "warning",
      summary: "The slowest 1% of {{ $labels.operation }} calls to etcd take over half a second.",
      description: "Look at the latency of etcd's disks, and of the network between its members.",
    },
  },
  panels: [
    { title: "Latency, 99th percentile", unit: "s", legend: "{{verb}}", query: latency },
    { title: "Requests", unit: "reqps", legend: "{{code}}", query: rate("code", "apiserver_request_total") },
    { title: "etcd's latency, 99th percentile", unit: "s", legend: "{{operation}}", query: etcdLatency },
    {
      title: "Requests in flight",
      unit: "short",
      legend: "{{request_kind}}",
      query: "sum by (request_kind) (apiserver_current_inflight_requests)",
    },
    { title: "Requests turned away", unit: "reqps", legend: "{{priority_level}}", query: rejected },
    { title: "Refusals for want of a webhook", unit: "reqps", legend: "{{name}}", query: webhookErrors },
    {
      title: "Deprecated APIs in use",
      unit: "short",
      legend: "{{resource}} {{group}}/{{version}}",
      query: "max by (group, version, resource) (apiserver_requested_deprecated_apis)",
    },
  ],
};

export const scheduler: Topic = {
  id: "scheduler",
  title: "Scheduler",
  alerts: {
    PodsCannotBeScheduled: {
      // A pod that is being tried again passes through the other queues.
      expr: 'sum(max_over_time(scheduler_pending_pods{queue="unschedulable"}[2m])) > 0',
      for: "30m",
      severity: "warning",
      summary: "Pods have found no node for half an hour.",
      description: "Their FailedScheduling events say why.",
    },
    SchedulerFallsBehind: {
      expr: 'sum(scheduler_pending_pods{queue="active"}) > 100',
      for: "10m",
      severity: "warning",
      summary: "Over 100 pods wait for the scheduler to look at them.",
      description: "Look at its CPU, and for a controller that makes pods in a loop.",
    },
  },
  panels: [
    { title: "Pods that wait", unit: "short", legend: "{{queue}}", query: "sum by (queue) (scheduler_pending_pods)" },
    {
      title: "Attempts",
      unit: "reqps",
      legend: "{{result}}",
      query: rate("result", "scheduler_schedule_attempts_total"),
    },
    {
      title: "An attempt's time, 99th percentile",
      unit: "s",
      legend: "{{result}}",
      query: p99("result", "scheduler_scheduling_attempt_duration_seconds_bucket"),
    },
  ],
};
