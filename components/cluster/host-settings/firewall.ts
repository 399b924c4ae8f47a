import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf } from "../../core/arguments/schema";
import { cidr, port } from "../../core/arguments/values";
import { Protocol } from "../../pod/network-args";

/** What may reach a host. All else is dropped, but for ICMP, DHCP and replies. Pods' own traffic is not filtered here. */
export interface FirewallArgs {
  /** Ranges that may use SSH. It must hold the address that Pulumi, or the bastion, connects from. */
  readonly sshFrom: pulumi.Input<string>[];
  /** Ranges that may use every port: those of the cluster's nodes, its control plane and its pods. */
  readonly clusterRanges: pulumi.Input<string>[];
  /** Further ports to open. Defaults to none. */
  readonly allow?: FirewallRuleArgs[];
}

/** Ports of a host that some addresses may use. */
export interface FirewallRuleArgs {
  /** The range, such as "10.20.0.0/16". */
  readonly cidr: pulumi.Input<string>;
  /** The host's ports. */
  readonly ports: pulumi.Input<number>[];
  /** Defaults to TCP. */
  readonly protocol?: pulumi.Input<Protocol>;
}

const ranges = z.array(input(cidr)).min(1);

export const firewall = objectOf<FirewallArgs>()({
  sshFrom: ranges,
  clusterRanges: ranges,
  allow: z
    .array(
      objectOf<FirewallRuleArgs>()({
        cidr: input(cidr),
        ports: z.array(input(port)).min(1),
        protocol: input(z.enum(Protocol)).prefault(Protocol.Tcp),
      }),
    )
    .prefault([]),
});

/** The ruleset uses no sets, because sets written by a recent `nft` have crashed the older `nft` in kube-proxy and Calico. */
export function firewallRules(given: pulumi.Unwrap<z.output<typeof firewall>>, sshPort: number): string {
  const from = (range: string) => `${range.includes(":") ? "ip6" : "ip"} saddr ${range}`;
  const accepted = [
    "ct state established,related",
    'iifname "lo"',
    "meta l4proto icmp",
    "meta l4proto ipv6-icmp",
    "udp sport 67 udp dport 68",
    "udp sport 547 udp dport 546",
    ...given.sshFrom.map((range) => `${from(range)} tcp dport ${sshPort}`),
    ...given.clusterRanges.map(from),
    ...given.allow.flatMap((rule) =>
      rule.ports.map((number) => `${from(rule.cidr)} ${rule.protocol.toLowerCase()} dport ${number}`),
    ),
  ];
  return `# Written by Plimsoll. The first two lines make loading it replace the table in one step.
table inet plimsoll
delete table inet plimsoll
table inet plimsoll {
  chain input {
    type filter hook input priority filter; policy drop;
${accepted.map((match) => `    ${match} accept`).join("\n")}
  }
}
`;
}
