import type * as pulumi from "@pulumi/pulumi";
import { CALLER_HEADER, serviceDnsNameOf, spiffeIdOf } from "../../../lib/contracts/identity";
import { block, literalPattern, location, server } from "./nginx-syntax";
import { probePortOf, type InboundPort, type OutboundPort, type SidecarPlan } from "./plan";
import { healthServer, probeServer } from "./probe-conf";
import { targetOf, type PodProbe } from "./probes";
import { routePattern } from "./routes";

type Inbound = pulumi.Unwrap<InboundPort>;
type Outbound = pulumi.Unwrap<OutboundPort>;
type Probe = pulumi.Unwrap<PodProbe>;

/** The part of nginx's configuration that differs between workloads. files/proxy.conf includes it. */
export function renderWorkloadConf(plan: pulumi.Unwrap<SidecarPlan>, probes: Probe[]): string {
  const { inbound, outbound, metricsPort } = plan;
  const lines = [
    ...accessMap(inbound),
    ...anonymousMap(inbound),
    ...healthServer(metricsPort),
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

/** The name and port that the sidecar dials, without the cluster's domain. */
export function addressOf({ service, namespace, port }: Outbound): string {
  return `${serviceDnsNameOf(service, namespace)}:${port}`;
}

/** The first pattern that matches decides. They are regular expressions because nginx compares plain strings case-insensitively. */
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

function anonymousMap(inbound: Inbound[]): string[] {
  return block("map $proxy_protocol_server_port $without_certificate", [
    ...inbound.flatMap(({ port, isAnonymous }) => (isAnonymous ? `${port} left-to-application;` : [])),
    "default refused-certificate;",
  ]);
}

/** The name of an outbound port's Unix sockets. */
export function listenerOf({ localAddress, localPort }: Outbound): string {
  return localAddress === undefined ? String(localPort) : `${localAddress}-${localPort}`;
}

function inboundServer({ port, isAnonymous, isQuiet, tokenPort }: Inbound): string[] {
  const upstream = `app-${port}`;
  const body = [
    logLine("inbound", isQuiet),
    "include inbound.conf;",
    ...(isAnonymous ? [] : ["include callers.conf;"]),
    "proxy_set_header Host $http_host;",
    ...(tokenPort === undefined ? [] : ["include token.conf;", ...tokenLocation(`tokens-${port}`)]),
    ...passTo(upstream, "http", "grpc"),
  ];
  return [
    ...upstreams(upstream, onLoopback(port)),
    ...(tokenPort === undefined ? [] : block(`upstream tokens-${port}`, onLoopback(tokenPort))),
    ...server(port, body, " ssl"),
  ];
}

/** The idle timeout is below that of common servers, so that the application never closes a connection as it is reused. */
function onLoopback(port: number): string[] {
  return [`server 127.0.0.1:${port} max_fails=0;`, "keepalive 64;", "keepalive_timeout 1s;"];
}

function tokenLocation(upstream: string): string[] {
  return location("= /.token", [
    "internal;",
    "proxy_method GET;",
    "proxy_pass_request_headers off;",
    "proxy_pass_request_body off;",
    'proxy_set_header Content-Length "";',
    'proxy_set_header Connection "";',
    `proxy_set_header ${CALLER_HEADER} $caller;`,
    `proxy_pass http://${upstream}/;`,
  ]);
}

function logLine(format: string, isQuiet = false): string {
  return `access_log /dev/stdout ${format}${isQuiet ? " if=$has_failed" : ""};`;
}

function outboundServer(call: Outbound): string[] {
  const upstream = `call-${listenerOf(call)}`;
  const name = serviceDnsNameOf(call.service, call.namespace);
  return [
    ...upstreams(upstream, [
      `server unix:../dial-${listenerOf(call)}.sock max_fails=0;`,
      // No request starts on a connection older than the sum of these two times. Calls therefore spread to new pods, and
      // leave a stopping pod or a reloaded nginx worker before it exits.
      "keepalive 64;",
      "keepalive_time 3s;",
      "keepalive_timeout 2s;",
    ]),
    ...server(listenerOf(call), [
      `set $peer ${addressOf(call)};`,
      logLine("outbound", call.isQuiet),
      "include outbound.conf;",
      `proxy_ssl_name ${name};`,
      `grpc_ssl_name ${name};`,
      ...passTo(upstream, "https", "grpcs"),
    ]),
  ];
}

/** HTTP/1.1 and gRPC cannot share idle connections, so each has an upstream of its own. */
function upstreams(name: string, body: string[]): string[] {
  return [name, `${name}-grpc`].flatMap((fullName) => block(`upstream ${fullName}`, body));
}

/** With no path after the upstream, nginx passes on the request's own, byte for byte. */
function passTo(upstream: string, httpScheme: string, grpcScheme: string): string[] {
  return location("/", [
    ...block("if ($is_grpc)", [`grpc_pass ${grpcScheme}://${upstream}-grpc;`]),
    `proxy_pass ${httpScheme}://${upstream};`,
  ]);
}
