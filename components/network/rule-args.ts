import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf, refuse } from "../arguments/schema";
import { cidr, dnsLabel, labels, port } from "../arguments/values";

/** A transport protocol. */
export const Protocol = { Tcp: "TCP", Udp: "UDP", Sctp: "SCTP" } as const;
export type Protocol = (typeof Protocol)[keyof typeof Protocol];

/** The other end of a connection: pods, by `workload`, `podLabels` or `namespace`, or else addresses, by `cidr`. */
export interface NetworkPeerArgs {
  /** The pods of the Plimsoll workload with this name. */
  readonly workload?: pulumi.Input<string>;
  /** The pods that have all of these labels. */
  readonly podLabels?: Record<string, pulumi.Input<string>>;
  /** Where those pods are; alone, every pod there. Defaults to the workload's own namespace. */
  readonly namespace?: pulumi.Input<string>;
  /** An address range outside the cluster, such as "10.20.0.0/16". */
  readonly cidr?: pulumi.Input<string>;
}

/** A peer that may connect to the workload. */
export interface AllowFromArgs extends NetworkPeerArgs {
  /** Names of the workload's ports that the peer may reach. Defaults to all of them. */
  readonly ports?: string[];
}

/** A peer that the workload may connect to. */
export interface AllowToArgs extends NetworkPeerArgs {
  /** The ports that the peer itself listens on, which a Service may renumber. Required, except for a `workload`, whose own `allowFrom` limits them. */
  readonly ports?: pulumi.Input<number>[];
  /** The protocol of those ports. Defaults to TCP. */
  readonly protocol?: pulumi.Input<Protocol>;
}

const peerShape = {
  workload: input(dnsLabel).optional(),
  podLabels: labels
    .refine(
      (given) => Object.keys(given).length > 0,
      'must not be empty: for every pod in a namespace, give "namespace" alone',
    )
    .optional(),
  namespace: input(dnsLabel).optional(),
  cidr: input(cidr).optional(),
};

function namesOnePeer(peer: NetworkPeerArgs, context: z.RefinementCtx): void {
  const namesPods = [peer.workload, peer.podLabels, peer.namespace].some((field) => field !== undefined);
  if (!namesPods && peer.cidr === undefined) refuse(context, [], "needs a workload, podLabels, a namespace or a cidr");
  if (namesPods && peer.cidr !== undefined) refuse(context, [], "names both pods and a cidr: give each its own rule");
}

export const networkPeer = objectOf<NetworkPeerArgs>()(peerShape).superRefine(namesOnePeer);

export const allowFrom = objectOf<AllowFromArgs>()({
  ...peerShape,
  ports: z.array(z.string()).min(1).optional(),
}).superRefine(namesOnePeer);

export const allowTo = objectOf<AllowToArgs>()({
  ...peerShape,
  ports: z.array(input(port)).min(1).optional(),
  protocol: input(z.enum(Protocol)).optional(),
})
  .superRefine(namesOnePeer)
  .superRefine(({ workload, ports, protocol }, context) => {
    if (ports) return;
    if (workload === undefined) refuse(context, ["ports"], "is required unless the peer is a workload");
    else if (protocol !== undefined) refuse(context, ["ports"], "is required with a protocol");
  });

export type AllowFrom = z.output<typeof allowFrom>;
export type AllowTo = z.output<typeof allowTo>;
