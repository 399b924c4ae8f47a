import type { z } from "zod";
import { known, refuse } from "../core/arguments/schema";
import { checkSidecarConflicts } from "../pod/sidecar/checks";
import { needsSidecar, protectedPortsOf, type MutualTlsWorkload } from "./mutual-tls";

/** Refuses `callers` and `calls` that could not work or would be misleading. */
export function checkMutualTls(workload: MutualTlsWorkload, context: z.RefinementCtx): void {
  const { trustDomain, callers, calls, mutualTls } = workload;
  if (!callers && !calls) {
    if (mutualTls)
      refuse(context, "conflict", ["mutualTls"], "has no sidecar to configure: add callers or calls, or remove it");
    return;
  }
  if (trustDomain === undefined) {
    refuse(
      context,
      "required",
      ["trustDomain"],
      "is required with callers or calls: give the `domain` of a TrustDomain",
    );
  }
  if (callers) checkCallers(workload, context);
  if (!needsSidecar(workload)) return;

  const localPorts = (calls ?? []).map(({ port, localPort }, index) => ({
    port: known(localPort ?? port),
    path: ["calls", index, localPort === undefined ? "port" : "localPort"],
  }));
  checkSidecarConflicts(workload, protectedPortsOf(workload), localPorts, context);
}

function checkCallers(workload: MutualTlsWorkload, context: z.RefinementCtx): void {
  const { allowFrom, callers = [] } = workload;
  allowFrom.forEach(({ ports }, rule) => {
    if (ports) return;
    refuse(
      context,
      "required",
      ["allowFrom", rule, "ports"],
      "is required with callers: name the ports that stay without TLS",
    );
  });

  const names = protectedPortsOf(workload).map(({ name }) => name);
  if (names.length === 0 && callers.length > 0) {
    refuse(
      context,
      "conflict",
      ["callers"],
      "has nothing to call: list a TCP port in container.ports that allowFrom does not name",
    );
    return;
  }
  callers.forEach(({ ports }, rule) => {
    ports?.forEach((port, index) => {
      if (names.includes(port)) return;
      refuse(
        context,
        "unknown-reference",
        ["callers", rule, "ports", index],
        `must name a TCP port of the workload that allowFrom does not: ${names.join(", ")}`,
      );
    });
  });
}
