import * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import { known, refuse, type Path } from "../../core/arguments/schema";
import { Protocol } from "../network-args";
import { tmpVolumeName } from "../container";
import { PROBE_KINDS, type Port } from "../container-args";
import { containersOf, type Pod } from "../pod-args";
import { HEALTH_PORT, probePortOf } from "./plan";
import { SIDECAR_NAME } from "./sidecar";

/** A port on 127.0.0.1 that the sidecar listens on, and the argument that sets it. */
export interface LocalPort {
  readonly port: number | undefined;
  readonly path: Path;
}

/** Only root may listen below this, unless the container runtime says otherwise. */
const FIRST_UNPRIVILEGED_PORT = 1024;
/** After URL encoding, a longer path might not fit in one token of nginx's configuration. */
const LONGEST_PROBE_PATH = 400;

/** Refuses a pod whose names, ports or probes would clash with the sidecar's. */
export function checkSidecarConflicts(
  pod: Pod,
  inbound: readonly Port[],
  localPorts: readonly LocalPort[],
  context: z.RefinementCtx,
): void {
  checkNames(pod, context);
  checkPorts(pod, inbound, localPorts, context);
  checkProbes(pod, inbound, context);
}

function checkNames(pod: Pod, context: z.RefinementCtx): void {
  const reason = "needs another name: this one is kept for the mutual-TLS sidecar";
  for (const { name, path } of containersOf(pod)) {
    if (name === SIDECAR_NAME) refuse(context, "reserved", [...path, "name"], reason);
  }
  for (const name of [SIDECAR_NAME, tmpVolumeName(SIDECAR_NAME)]) {
    if (name in pod.volumes) refuse(context, "reserved", ["volumes", name], reason);
  }
}

function checkPorts(
  pod: Pod,
  inbound: readonly Port[],
  localPorts: readonly LocalPort[],
  context: z.RefinementCtx,
): void {
  const lastProbePort = probePortOf(inbound.length - 1);
  const isForProbes = (port: number) => port >= HEALTH_PORT && port <= lastProbePort;
  const forProbes = `must be outside ${HEALTH_PORT} to ${lastProbePort}, where the mutual-TLS sidecar answers probes`;
  const privileged = `must be at least ${FIRST_UNPRIVILEGED_PORT} for the mutual-TLS sidecar, which is not root, to listen on it`;

  const taken = new Set<number>();
  for (const { path, container } of containersOf(pod)) {
    container.ports?.forEach((declared, index) => {
      const port = known(declared.port);
      if (port === undefined || declared.protocol !== Protocol.Tcp) return;
      const at = [...path, "ports", index, "port"];
      if (isForProbes(port)) refuse(context, "reserved", at, forProbes);
      if (port < FIRST_UNPRIVILEGED_PORT && inbound.includes(declared)) refuse(context, "out-of-range", at, privileged);
      taken.add(port);
    });
  }

  for (const { port, path } of localPorts) {
    if (port === undefined) continue;
    const fix = "give this call a localPort that is free";
    if (taken.has(port))
      refuse(context, "duplicate", path, `is already in use in the pod, by a port or another call: ${fix}`);
    else if (isForProbes(port)) refuse(context, "reserved", path, `${forProbes}: ${fix}`);
    else if (port < FIRST_UNPRIVILEGED_PORT) refuse(context, "out-of-range", path, `${privileged}: ${fix}`);
    taken.add(port);
  }
}

function checkProbes(pod: Pod, inbound: readonly Port[], context: z.RefinementCtx): void {
  for (const { path, container } of containersOf(pod)) {
    for (const kind of PROBE_KINDS) {
      const probe = container[kind];
      const http = pulumi.Output.isInstance(probe) ? undefined : probe?.http;
      const port = known(http?.port);
      if (!http || port === undefined || !inbound.some((served) => known(served.port) === port)) continue;
      if (http.tls) {
        refuse(
          context,
          "conflict",
          [...path, kind, "http", "tls"],
          "must be off: behind the sidecar, the port speaks plain HTTP",
        );
      }
      if ((known(http.path) ?? "").length > LONGEST_PROBE_PATH) {
        refuse(
          context,
          "out-of-range",
          [...path, kind, "http", "path"],
          `must be at most ${LONGEST_PROBE_PATH} characters long`,
        );
      }
    }
  }
}
