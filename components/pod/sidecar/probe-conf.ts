import type * as pulumi from "@pulumi/pulumi";
import { asUrlText, block, location, server } from "./nginx-syntax";
import { HEALTH_PATH, HEALTH_PORT } from "./plan";
import type { PodProbe } from "./probes";

const NOT_FOUND = location("/", ["return 404;"]);

/** Answers the sidecar's own probes. The probes pass through both of its nginx processes. */
export function healthServer(metricsPort: number | undefined): string[] {
  const metrics = (port: number) =>
    location("= /metrics", [...fixedRequest(port), 'set $args "";', `proxy_pass http://127.0.0.1:${port}/metrics;`]);
  return server(HEALTH_PORT, [
    ...location(`= ${HEALTH_PATH}`, ["return 204;"]),
    ...(metricsPort === undefined ? [] : metrics(metricsPort)),
    ...NOT_FOUND,
  ]);
}

/** Forwards no part of the incoming request. */
function fixedRequest(port: number): string[] {
  return [
    "proxy_method GET;",
    "proxy_pass_request_headers off;",
    "proxy_pass_request_body off;",
    'proxy_set_header Content-Length "";',
    `proxy_set_header Host 127.0.0.1:${port};`,
  ];
}

/** Makes the requests that the probes of one port describe, and forwards nothing else. */
export function probeServer(probePort: number, port: number, probes: pulumi.Unwrap<PodProbe>[]): string[] {
  const application = `127.0.0.1:${port}`;
  const requests = probes.flatMap(({ location: path, probe: { http, tcpPort } }) => {
    // Clearing $args stops a request from adding a query to the application's path.
    if (http)
      return location(`= ${path}`, ['set $args "";', `proxy_pass "http://${application}${asUrlText(http.path)}";`]);
    return tcpPort === undefined ? [] : location(`= ${path}`, TCP_PROBE);
  });
  const grpcHealth = location("= /grpc.health.v1.Health/Check", [
    // Anything in the pod's network can reach this port, so identity headers are removed.
    "include trusted-headers.conf;",
    `grpc_pass grpc://${application};`,
  ]);
  return server(probePort, [
    // The kubelet reports a probe that fails, and a starting application would fill the log with them.
    "error_log stderr crit;",
    ...fixedRequest(port),
    "proxy_set_header User-Agent kube-probe;",
    // The kubelet would follow a redirect on this port. A redirect without a Location counts as a success.
    "proxy_hide_header Location;",
    ...requests,
    ...(probes.some(({ probe }) => probe.grpcPort !== undefined) ? grpcHealth : []),
    ...(probes.some(({ probe }) => probe.tcpPort !== undefined) ? listeningCheck(application) : []),
    ...NOT_FOUND,
  ]);
}

/** nginx cannot open a bare connection, so it sends a request. The probe passes if any byte was sent. */
const TCP_PROBE = [
  "auth_request /connect;",
  "auth_request_set $bytes_accepted $upstream_bytes_sent;",
  "error_page 401 403 500 = @listening;",
  "try_files /none @listening;",
];

function listeningCheck(application: string): string[] {
  return [
    ...location("= /connect", [
      "internal;",
      "proxy_method OPTIONS;",
      "proxy_read_timeout 200ms;",
      `proxy_pass http://${application}/;`,
    ]),
    ...location("@listening", [...block('if ($bytes_accepted ~ "^[1-9]")', ["return 204;"]), "return 503;"]),
  ];
}
