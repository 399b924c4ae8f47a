import type * as pulumi from "@pulumi/pulumi";
import { CALLER_HEADER, serviceDnsNameOf, spiffeIdOf } from "../../../kubernetes/identity";
import { HEALTH_PATH, HEALTH_PORT, probePortOf, type InboundPort, type OutboundPort, type SidecarPlan } from "./plan";
import { targetOf, type PodProbe } from "./probes";
import { literalPattern, routePattern } from "./routes";

type Inbound = pulumi.Unwrap<InboundPort>;
type Outbound = pulumi.Unwrap<OutboundPort>;
type Probe = pulumi.Unwrap<PodProbe>;

/** What the application learns about a request from the sidecar alone. An empty value removes the header. */
const TRUSTED_HEADERS = {
  [CALLER_HEADER]: "$caller",
  "X-Forwarded-For": "$proxy_protocol_addr",
  "X-Forwarded-Proto": "https",
  "X-Forwarded-Client-Cert": "",
  "X-Forwarded-Host": "",
  "X-Real-IP": "",
  Forwarded: "",
  // With these, some frameworks serve another method or path than the one that was allowed.
  "X-HTTP-Method": "",
  "X-HTTP-Method-Override": "",
  "X-Method-Override": "",
  "X-Original-URL": "",
  "X-Rewrite-URL": "",
};

/** The part of nginx's configuration that differs between workloads. files/proxy.conf includes it. */
export function renderWorkloadConf({ inbound, outbound }: pulumi.Unwrap<SidecarPlan>, probes: Probe[]): string {
  const lines = [
    ...accessMap(inbound),
    ...peerMap(outbound),
    ...server(HEALTH_PORT, [...location(`= ${HEALTH_PATH}`, ["return 204;"]), ...NOTHING_ELSE]),
    ...inbound.flatMap((served, index) => [
      ...inboundServer(served),
      ...probeServer(
        probePortOf(index),
        served.port,
        probes.filter(({ probe }) => targetOf(probe) === served.port),
      ),
    ]),
    ...outbound.flatMap(outboundServer),
  ];
  return `${lines.join("\n")}\n`;
}

/** The name and port that the sidecar dials, short of the cluster's domain. */
export function addressOf({ service, namespace, pod, port }: Outbound): string {
  return `${pod === undefined ? "" : `${pod}.`}${serviceDnsNameOf(service, namespace)}:${port}`;
}

/** The first pattern that matches decides. They are regular expressions because nginx compares strings in any case. */
function accessMap(inbound: Inbound[]): string[] {
  const grants = inbound.flatMap(({ port, callers }) =>
    callers.map(({ identity, routes }) => ({ who: `${port} ${literalPattern(spiffeIdOf(identity))} `, routes })),
  );
  const allowed = grants.flatMap(
    ({ who, routes }) =>
      routes?.map(({ methods, path }) => `${who}(?:${methods.join("|")}) ${routePattern(path)}\\z`) ?? [who],
  );
  return block('map "$proxy_protocol_server_port $caller $request_method $path" $access', [
    ...allowed.map((pattern) => `"~^${pattern}" allowed;`),
    ...grants.filter(({ routes }) => routes).map(({ who }) => `"~^${who}" refused-route;`),
    "default refused-caller;",
  ]);
}

function peerMap(outbound: Outbound[]): string[] {
  return block(
    "map $proxy_protocol_server_port $peer",
    outbound.map((call) => `${call.localPort} ${addressOf(call)};`),
  );
}

function inboundServer({ port, hostHeader }: Inbound): string[] {
  const upstream = `app-${port}`;
  const headers = ["proxy", "grpc"].flatMap((module) =>
    Object.entries(TRUSTED_HEADERS).map(([name, value]) => `${module}_set_header ${name} "${value}";`),
  );
  return [
    // Shorter than common servers keep an idle connection, so that none closes one as a request sets out on it.
    ...upstreams(upstream, () => [`server 127.0.0.1:${port} max_fails=0;`, "keepalive 64;", "keepalive_timeout 1s;"]),
    ...server(
      port,
      [
        "include inbound.conf;",
        `proxy_set_header Host "${hostHeader === undefined ? "$http_host" : asUrlText(hostHeader)}";`,
        ...headers,
        ...passTo(upstream, "http", "grpc"),
      ],
      " ssl",
    ),
  ];
}

function outboundServer(call: Outbound): string[] {
  const upstream = `call-${call.localPort}`;
  const name = serviceDnsNameOf(call.service, call.namespace);
  return [
    ...upstreams(upstream, (zone) => [
      `zone ${zone} 256k;`,
      `include peer-${addressOf(call)}.conf;`,
      // No request starts on a connection older than these two together. So calls spread over new pods, and have left
      // a pod that is stopping, or a generation of its sidecar, before it goes.
      "keepalive 64;",
      "keepalive_time 3s;",
      "keepalive_timeout 2s;",
    ]),
    ...server(call.localPort, [
      "include outbound.conf;",
      `proxy_ssl_name ${name};`,
      `grpc_ssl_name ${name};`,
      ...passTo(upstream, "https", "grpcs"),
    ]),
  ];
}

function probeServer(probePort: number, port: number, probes: Probe[]): string[] {
  const application = `127.0.0.1:${port}`;
  const requests = probes.flatMap(({ location: path, probe: { http, tcpPort } }) => {
    // Without its query, a request cannot add one to the application's path.
    if (http) return location(`= ${path}`, ['set $args "";', `proxy_pass "http://${application}${asUrlText(http.path)}";`]);
    return tcpPort === undefined ? [] : location(`= ${path}`, ASK_IF_LISTENING);
  });
  const grpcHealth = location("= /grpc.health.v1.Health/Check", [
    // Anything in the pod's network may ask, so it must not be able to claim an identity.
    ...Object.keys(TRUSTED_HEADERS).map((name) => `grpc_set_header ${name} "";`),
    `grpc_pass grpc://${application};`,
  ]);
  return server(probePort, [
    // The kubelet reports a probe that fails, and a starting application would fill the log with them.
    "error_log stderr crit;",
    "proxy_method GET;",
    "proxy_pass_request_headers off;",
    "proxy_pass_request_body off;",
    'proxy_set_header Content-Length "";',
    `proxy_set_header Host ${application};`,
    "proxy_set_header User-Agent kube-probe;",
    // The kubelet would follow a redirect on this port. Without a destination it counts as a success.
    "proxy_hide_header Location;",
    ...requests,
    ...(probes.some(({ probe }) => probe.grpcPort !== undefined) ? grpcHealth : []),
    ...(probes.some(({ probe }) => probe.tcpPort !== undefined) ? listeningCheck(application) : []),
    ...NOTHING_ELSE,
  ]);
}

/** nginx cannot open a bare connection, so it sends a request. Whatever comes of that, it was sent or it was not. */
const ASK_IF_LISTENING = [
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

const NOTHING_ELSE = location("/", ["return 404;"]);

/** HTTP/1.1 and gRPC cannot share idle connections, so each has an upstream of its own. */
function upstreams(name: string, body: (fullName: string) => string[]): string[] {
  return [name, `${name}-grpc`].flatMap((fullName) => block(`upstream ${fullName}`, body(fullName)));
}

/** With no path after the upstream, nginx passes on the request's own, byte for byte. */
function passTo(upstream: string, httpScheme: string, grpcScheme: string): string[] {
  return location("/", [
    ...block("if ($is_grpc)", [`grpc_pass ${grpcScheme}://${upstream}-grpc;`]),
    `proxy_pass ${httpScheme}://${upstream};`,
  ]);
}

/** files/front.conf holds the port itself. */
function server(port: number, body: string[], options = ""): string[] {
  return block("server", [`listen unix:${port}.sock${options} proxy_protocol backlog=4096;`, ...body]);
}

function location(match: string, body: string[]): string[] {
  return block(`location ${match}`, body);
}

function block(head: string, body: string[]): string[] {
  return [`${head} {`, ...body.map((line) => `  ${line}`), "}"];
}

/** Percent-encodes whatever could end a quoted string, name a variable, or break the request's first line. */
function asUrlText(text: string): string {
  const encode = (byte: number) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  return text.replace(/[^\w.~/?=&:;,+@!*%-]|%(?![\dA-Fa-f]{2})/gu, (character) =>
    Array.from(Buffer.from(character), encode).join(""),
  );
}
