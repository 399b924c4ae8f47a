import type { types } from "@pulumi/kubernetes";
import { Label } from "../../lib/contracts/labels";
import type { Cluster } from "../core/cluster";
import { mergeMaps } from "../core/maps";
import type { Port } from "./container-args";
import { Protocol, type AllowFrom, type AllowTo, type NetworkPeerArgs } from "./network-args";

type IngressRule = types.input.networking.v1.NetworkPolicyIngressRule;
type EgressRule = types.input.networking.v1.NetworkPolicyEgressRule;

export function ingressRule(rule: AllowFrom, ownPorts: readonly Port[]): IngressRule {
  const open = ownPorts.filter(({ name }) => rule.ports?.includes(name) ?? true);
  return { from: [selectPeer(rule)], ports: open.map(({ port, protocol }) => ({ port, protocol })) };
}

export function egressRule(rule: AllowTo): EgressRule {
  return {
    to: [selectPeer(rule)],
    ports: rule.ports?.map((port) => ({ port, protocol: rule.protocol ?? Protocol.Tcp })),
  };
}

export function dnsRules({ dns }: Cluster): EgressRule[] {
  const onPort = (port: number) => [Protocol.Udp, Protocol.Tcp].map((protocol) => ({ port, protocol }));
  return [
    { to: [selectPeer({ namespace: dns.namespace, podLabels: dns.podLabels })], ports: onPort(dns.port) },
    ...dns.cidrs.map((cidr) => ({ to: [selectPeer({ cidr })], ports: onPort(53) })),
  ];
}

function selectPeer({
  workload,
  podLabels,
  namespace,
  cidr,
}: NetworkPeerArgs): types.input.networking.v1.NetworkPolicyPeer {
  if (cidr !== undefined) return { ipBlock: { cidr } };
  const matchLabels = mergeMaps(podLabels, workload === undefined ? {} : { [Label.workload]: workload });
  // Both selectors go in one peer. As two peers they would mean "either".
  return {
    namespaceSelector:
      namespace === undefined ? undefined : { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    podSelector: matchLabels && { matchLabels },
  };
}
