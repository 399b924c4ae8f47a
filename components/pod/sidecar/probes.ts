import * as pulumi from "@pulumi/pulumi";
import { PROBE_KINDS, type Container, type ProbeKind } from "../container-args";
import { containersOf, type Pod } from "../pod-args";
import type { ProbeArgs } from "../probe";
import { probePortOf, type InboundPort } from "./plan";

export interface PodProbe {
  /** The path at which the sidecar serves the probe, if it targets an inbound port. */
  readonly location: string;
  readonly probe: pulumi.Input<ProbeArgs>;
}

export function probesOf(pod: Pod): PodProbe[] {
  return containersOf(pod).flatMap(({ name, container }) =>
    PROBE_KINDS.flatMap((kind) => {
      const probe = container[kind];
      return probe ? [{ location: locationOf(name, kind), probe }] : [];
    }),
  );
}

export function targetOf<T>(probe: { http?: { port: T }; tcpPort?: T; grpcPort?: T }): T | undefined {
  return probe.http?.port ?? probe.tcpPort ?? probe.grpcPort;
}

/** Redirects each probe of an inbound port to the sidecar's probe port, since the inbound port requires TLS. */
export function withProbesThroughSidecar<T extends Container>(
  name: string,
  container: T,
  inbound: readonly InboundPort[],
): T {
  const ports = pulumi.all(inbound.map(({ port }) => port));
  const redirected = PROBE_KINDS.flatMap((kind) => {
    const given = container[kind];
    if (!given) return [];
    const probe = pulumi
      .all([pulumi.output(given), ports])
      .apply(([resolved, numbers]) => redirect(resolved, locationOf(name, kind), numbers));
    return [[kind, probe] as const];
  });
  return { ...container, ...Object.fromEntries(redirected) };
}

function redirect(probe: pulumi.Unwrap<ProbeArgs>, path: string, inboundPorts: readonly number[]): ProbeArgs {
  const index = inboundPorts.findIndex((port) => port === targetOf(probe));
  if (index < 0) return probe;
  const port = probePortOf(index);
  if (probe.grpcPort !== undefined) return { ...probe, grpcPort: port };
  // A connection to the sidecar would succeed with no application behind it, so a TCP probe becomes a request too.
  return { ...probe, tcpPort: undefined, http: { path, port } };
}

function locationOf(container: string, kind: ProbeKind): string {
  return `/${container}/${kind.replace("Probe", "")}`;
}
