import type * as pulumi from "@pulumi/pulumi";
import type { SidecarPlan } from "../identity/sidecar/plan";
import { withMutualTls } from "../identity/sidecar/sidecar";
import { Protocol, type AllowFrom, type AllowTo } from "../network/rule-args";
import type { Port } from "../pods/container-args";
import { portsOf, type Pod } from "../pods/pod-args";
import type { Workload } from "./hardened-workload-args";

/** With `callers`, a port is behind the sidecar unless `allowFrom` names it. So none is left in the clear by oversight. */
export function protectedPortsOf(workload: Workload): Port[] {
  if (!workload.callers) return [];
  const plain = workload.allowFrom.flatMap(({ ports }) => ports ?? []);
  return portsOf(workload).filter(({ name, protocol }) => protocol === Protocol.Tcp && !plain.includes(name));
}

export function needsSidecar(workload: Workload): boolean {
  return protectedPortsOf(workload).length > 0 || (workload.calls ?? []).length > 0;
}

/** The workload's pod, with the sidecar if `callers` or `calls` need it. */
export function podOf(workload: Workload): Pod {
  const { trustDomain } = workload;
  if (trustDomain === undefined || !needsSidecar(workload)) return workload;
  return withMutualTls(workload, planOf(workload, trustDomain), workload.mutualTls);
}

export function planOf(workload: Workload, trustDomain: pulumi.Input<string>): SidecarPlan {
  const { namespace: ownNamespace, callers = [], calls = [] } = workload;
  const inbound = protectedPortsOf(workload).map(({ name, port }) => ({
    port,
    callers: callers
      .filter(({ ports }) => ports?.includes(name) ?? true)
      .map(({ workload: serviceAccount, namespace = ownNamespace, routes }) => ({
        identity: { trustDomain, namespace, serviceAccount },
        routes,
      })),
  }));
  const outbound = calls.map(({ workload: service, namespace = ownNamespace, port, localPort = port }) => ({
    service,
    namespace,
    port,
    localPort,
  }));
  return { inbound, outbound };
}

/** The network rules that `callers` stand for. */
export function rulesForCallers(workload: Workload): AllowFrom[] {
  const protectedPorts = protectedPortsOf(workload).map(({ name }) => name);
  return (workload.callers ?? []).map(({ workload: name, namespace, ports = protectedPorts }) => ({
    workload: name,
    namespace,
    ports,
  }));
}

/** The network rules that `calls` stand for. */
export function rulesForCalls({ calls = [] }: Workload): AllowTo[] {
  return calls.map(({ workload, namespace, port }) => ({ workload, namespace, ports: [port] }));
}
