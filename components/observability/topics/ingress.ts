import type { Topic } from "./topic";

/** Each controller's counter of responses, the label that names what it routed to, and how it marks a server's error. */
const CONTROLLERS = [
  ["nginx_ingress_controller_requests", "ingress", 'status=~"5.."'],
  ["traefik_service_requests_total", "exported_service", 'code=~"5.."'],
  ["traefik_service_requests_total", "service", 'code=~"5.."'],
  ["haproxy_backend_http_responses_total", "proxy", 'code="5xx"'],
  ["envoy_cluster_upstream_rq_xx", "envoy_cluster_name", 'envoy_response_code_class="5"'],
] as const;

const [RESPONSES, ERRORS] = ["route:plimsoll_ingress_answers:rate5m", "route:plimsoll_ingress_errors:rate5m"];

const copyLabel = (series: string, from: string, to: string) =>
  `label_replace(${series}, "${to}", "$1", "${from}", "(.+)")`;

function byRoute(onlyErrors: boolean): string {
  return CONTROLLERS.map(([counter, label, isError]) => {
    // Prometheus renames Traefik's `service` where the target has that label too.
    const matchers = [
      `${label}!=""`,
      ...(label === "service" ? ['exported_service=""'] : []),
      ...(onlyErrors ? [isError] : []),
    ];
    const routed = copyLabel(`rate(${counter}{${matchers.join(", ")}}[5m])`, label, "route");
    // An Ingress's name is unique only in its namespace. With the other controllers, `namespace` is the controller's own.
    return label === "ingress"
      ? `sum by (namespace, route) (${copyLabel(routed, "exported_namespace", "namespace")})`
      : `sum by (route) (${routed})`;
  }).join("\nor ");
}

export const ingress: Topic = {
  id: "ingress",
  title: "Ingress",
  records: { [RESPONSES]: byRoute(false), [ERRORS]: byRoute(true) },
  alerts: {
    IngressErrors: {
      expr: `${ERRORS} / (${RESPONSES} > 0.1) > 0.05`,
      for: "5m",
      severity: "critical",
      summary: "Over 5% of the answers for {{ $labels.route }} are server errors.",
      description: "See whether its pods are ready, and what last changed.",
    },
  },
  panels: [
    {
      title: "Server errors",
      unit: "percentunit",
      legend: "{{namespace}} {{route}}",
      query: `topk(10, ${ERRORS} / ${RESPONSES})`,
    },
    { title: "The busiest routes", unit: "reqps", legend: "{{namespace}} {{route}}", query: `topk(10, ${RESPONSES})` },
  ],
};
