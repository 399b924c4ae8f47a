import type * as pulumi from "@pulumi/pulumi";
import { serviceDnsNameOf, spiffeIdOf } from "../../../kubernetes/identity";
import { block, literalPattern, location, server } from "./nginx-syntax";
import { probePortOf, type InboundPort, type OutboundPort, type SidecarPlan } from "./plan";
import { healthServer, probeServer } from "./probe-conf";
import { targetOf, type PodProbe } from "./probes";
import { routePattern } from "./routes";

type Inbound = pulumi.Unwrap<InboundPort>;
type Outbound = pulumi.Unwrap<OutboundPort>;
type Probe = pulumi.Unwrap<PodProbe>;

/** The part of nginx's configuration that differs between workloads. files/proxy.conf includes it. */
export function renderWorkloadConf({ inbound, outbound }: pulumi.Unwrap<SidecarPlan>, probes: Probe[]): string {
  const lines = [
    ...accessMap(inbound),
    ...peerMap(outbound),
    ...healthServer(),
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
export function addressOf({ service, namespace, port }: Outbound): string {
  return `${serviceDnsNameOf(service, namespace)}:${port}`;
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

function inboundServer({ port }: Inbound): string[] {
  const upstream = `app-${port}`;
  return [
    // Shorter than common servers keep an idle connection, so that none closes one as a request sets out on it.
    ...upstreams(upstream, [`server 127.0.0.1:${port} max_fails=0;`, "keepalive 64;", "keepalive_timeout 1s;"]),
    ...server(port, ["include inbound.conf;", ...passTo(upstream, "http", "grpc")], " ssl"),
  ];
}

function outboundServer(call: Outbound): string[] {
  const upstream = `call-${call.localPort}`;
  const name = serviceDnsNameOf(call.service, call.namespace);
  return [
    ...upstreams(upstream, [
      `server unix:../dial-${call.localPort}.sock max_fails=0;`,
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
