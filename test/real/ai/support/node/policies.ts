import { Field } from "../../../../../lib/util/field";
import { matches, selectorOf } from "../../../../../lib/kubernetes/label-selector";
import type { Json } from "../../../../support/admin";
import { DNS_ADDRESS, NODE_ADDRESS } from "../lab";

interface Peer {
  readonly namespace: string;
  readonly labels: Record<string, string>;
  readonly ip: string;
}

const DNS: Peer = { namespace: "kube-system", labels: { "k8s-app": "kube-dns" }, ip: DNS_ADDRESS };

const DIRECTIONS = [
  {
    type: "Ingress",
    rules: "ingress",
    peers: "from",
    hook: "input",
    address: "saddr",
    always: ["iif lo", `ip saddr ${NODE_ADDRESS}`],
  },
  { type: "Egress", rules: "egress", peers: "to", hook: "output", address: "daddr", always: ["oif lo"] },
];

export function selects(selector: Json, labels = {}): boolean {
  return matches(selectorOf(Field.root(selector)), labels);
}

/** The NetworkPolicies that select a pod, as nftables rules inside it. What they do not allow is rejected at once. */
export function rulesetOf(pod: Json, all: Json[], peers: Peer[]): string {
  const { namespace, labels } = pod.metadata;
  const own = all.filter(({ metadata, spec }) => metadata.namespace === namespace && selects(spec.podSelector, labels));
  const chains = DIRECTIONS.flatMap(({ type, rules, peers: key, hook, address, always }) => {
    const policies = own.filter(({ spec }) => spec.policyTypes.includes(type));
    if (policies.length === 0) return [];
    const allowed = policies
      .flatMap(({ spec }) => spec[rules] ?? [])
      .flatMap((rule) => {
        const places = rule[key]
          ?.flatMap((peer) => addressesOf(peer, namespace, [DNS, ...peers]))
          .map((place) => `ip ${address} ${place}`) ?? [""];
        const ports = rule.ports?.map(({ protocol, port }) => `${protocol.toLowerCase()} dport ${port}`) ?? [""];
        return places.flatMap((place) => ports.map((port) => `${place} ${port}`));
      });
    const lines = [...always, "ct state established,related", ...allowed].map((match) => `${match} accept`);
    return `chain ${hook} { type filter hook ${hook} priority 0\n${lines.join("\n")}\nreject with icmp admin-prohibited\n}`;
  });
  return `flush ruleset\ntable ip policies {\n${chains.join("\n")}\n}\n`;
}

function addressesOf({ ipBlock, namespaceSelector, podSelector = {} }: Json, own: string, peers: Peer[]): string[] {
  if (ipBlock) return [ipBlock.cidr];
  const isInReach = (namespace: string) =>
    namespaceSelector ? selects(namespaceSelector, { "kubernetes.io/metadata.name": namespace }) : namespace === own;
  return peers
    .filter(({ namespace, labels }) => isInReach(namespace) && selects(podSelector, labels))
    .map(({ ip }) => ip);
}
