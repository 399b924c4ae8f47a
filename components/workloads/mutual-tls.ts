import type * as pulumi from "@pulumi/pulumi";
import type { SidecarPlan } from "../pod/sidecar/plan";
import { withMutualTls } from "../pod/sidecar/sidecar";
import { Protocol, type AllowFrom, type AllowTo } from "../pod/network-args";
import type { Port } from "../pod/container-args";
import { portsOf, type Pod } from "../pod/pod-args";
import type { CallArgs, CallerArgs, MutualTlsArgs } from "../pod/sidecar/args";

/** The arguments of a workload that decide its mutual TLS. */
export type MutualTlsWorkload = Pod & {
  readonly namespace: pulumi.Input<string>;
  readonly allowFrom: AllowFrom[];
  readonly callers?: CallerArgs[];
  readonly calls?: CallArgs[];
  readonly mutualTls?: MutualTlsArgs;
};

/** With `callers`, a port is behind the sidecar unless `allowFrom` names it, so that none is left unencrypted by mistake. */
export function protectedPortsOf(workload: MutualTlsWorkload): Port[] {
  if (!workload.callers) return [];
  const plain = workload.allowFrom.flatMap(({ ports }) => ports ?? []);
  return portsOf(workload).filter(({ name, protocol }) => protocol === Protocol.Tcp && !plain.includes(name));
}

export function needsSidecar(workload: MutualTlsWorkload): boolean {
  return protectedPortsOf(workload).length > 0 || (workload.calls ?? []).length > 0;
}

/** The workload's pod, with the sidecar if `callers` or `calls` need it. */
export function podOf(workload: MutualTlsWorkload): Pod {
  const { trustDomain } = workload;
  if (trustDomain === undefined || !needsSidecar(workload)) return workload;
  return withMutualTls(workload, planOf(workload, trustDomain), workload.mutualTls);
}

export function planOf(workload: MutualTlsWorkload, trustDomain: pulumi.Input<string>): SidecarPlan {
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

/** The network rules that `callers` imply. */
export function rulesForCallers(workload: MutualTlsWorkload): AllowFrom[] {
  const protectedPorts = protectedPortsOf(workload).map(({ name }) => name);
  return (workload.callers ?? []).map(({ workload: name, namespace, ports = protectedPorts }) => ({
    workload: name,
    namespace,
    ports,
  }));
}

/** The network rules that `calls` imply. */
export function rulesForCalls({ calls = [] }: MutualTlsWorkload): AllowTo[] {
  return calls.map(({ workload, namespace, port }) => ({ workload, namespace, ports: [port] }));
}
