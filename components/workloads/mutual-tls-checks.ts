import type { z } from "zod";
import { known, refuse } from "../arguments/schema";
import { checkRoomForSidecar } from "../identity/sidecar/checks";
import type { Workload } from "./hardened-workload-args";
import { needsSidecar, protectedPortsOf } from "./mutual-tls";

/** Refuses `callers` and `calls` that could not work, or would not mean what they seem to. */
export function checkMutualTls(workload: Workload, context: z.RefinementCtx): void {
  const { trustDomain, callers, calls, mutualTls } = workload;
  if (!callers && !calls) {
    if (mutualTls) refuse(context, ["mutualTls"], "has no sidecar to configure: add callers or calls, or remove it");
    return;
  }
  if (trustDomain === undefined) {
    refuse(context, ["trustDomain"], "is required with callers or calls: give the `domain` of a TrustDomain");
  }
  if (callers) checkCallers(workload, context);
  if (!needsSidecar(workload)) return;

  const localPorts = (calls ?? []).map(({ port, localPort }, index) => ({
    port: known(localPort ?? port),
    path: ["calls", index, localPort === undefined ? "port" : "localPort"],
  }));
  checkRoomForSidecar(workload, protectedPortsOf(workload), localPorts, context);
}

function checkCallers(workload: Workload, context: z.RefinementCtx): void {
  const { allowFrom, callers = [] } = workload;
  allowFrom.forEach(({ ports }, rule) => {
    if (ports) return;
    refuse(context, ["allowFrom", rule, "ports"], "is required with callers: name the ports that stay without TLS");
  });

  const names = protectedPortsOf(workload).map(({ name }) => name);
  if (names.length === 0 && callers.length > 0) {
    refuse(
      context,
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
        ["callers", rule, "ports", index],
        `must name a TCP port of the workload that allowFrom does not: ${names.join(", ")}`,
      );
    });
  });
}
