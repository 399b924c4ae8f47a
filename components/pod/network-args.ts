import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { Label } from "../../lib/contracts/labels";
import { input, known, objectOf, refuse } from "../core/arguments/schema";
import { cidr, dnsLabel, labels, port } from "../core/arguments/values";

/** A transport protocol. */
export const Protocol = { Tcp: "TCP", Udp: "UDP", Sctp: "SCTP" } as const;
export type Protocol = (typeof Protocol)[keyof typeof Protocol];

/** The other end of a connection: pods, by `workload`, `podLabels` or `namespace`, or else addresses, by `cidr`. */
export interface NetworkPeerArgs {
  /** The pods of the Plimsoll workload with this name. Defaults to any. */
  readonly workload?: pulumi.Input<string>;
  /** The pods that have all of these labels, such as another component's `podLabels`. Defaults to any. */
  readonly podLabels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Where those pods are; alone, every pod there. Defaults to the workload's own namespace. */
  readonly namespace?: pulumi.Input<string>;
  /** An address range outside the cluster, such as "10.20.0.0/16". Defaults to none. */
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
  /** The protocol of those ports. Defaults to TCP, if there are `ports`. */
  readonly protocol?: pulumi.Input<Protocol>;
}

const peerShape = {
  workload: input(dnsLabel).optional(),
  podLabels: input(
    labels.refine(
      (given) => Object.keys(given).length > 0,
      'must not be empty: for every pod in a namespace, give "namespace" alone',
    ),
  ).optional(),
  namespace: input(dnsLabel).optional(),
  cidr: input(cidr).optional(),
};

function checkPeer(peer: NetworkPeerArgs, context: z.RefinementCtx): void {
  const namesPods = [peer.workload, peer.podLabels, peer.namespace].some((field) => field !== undefined);
  if (!namesPods && peer.cidr === undefined)
    refuse(context, "required", [], "needs a workload, podLabels, a namespace or a cidr");
  if (namesPods && peer.cidr !== undefined)
    refuse(context, "conflict", [], "names both pods and a cidr: give each its own rule");
  const [named, labelled] = [known(peer.workload), known(known(peer.podLabels)?.[Label.workload])];
  if (named !== undefined && labelled !== undefined && named !== labelled)
    refuse(context, "conflict", ["podLabels"], "selects another workload: give each its own rule", ["workload"]);
}

export const networkPeer = objectOf<NetworkPeerArgs>()(peerShape).superRefine(checkPeer);

export const allowFrom = objectOf<AllowFromArgs>()({
  ...peerShape,
  ports: z.array(z.string()).min(1).optional(),
}).superRefine(checkPeer);

export const allowTo = objectOf<AllowToArgs>()({
  ...peerShape,
  ports: z.array(input(port)).min(1).optional(),
  protocol: input(z.enum(Protocol)).optional(),
})
  .superRefine(checkPeer)
  .superRefine(({ workload, ports, protocol }, context) => {
    if (ports) return;
    if (workload === undefined) refuse(context, "required", ["ports"], "is required unless the peer is a workload");
    else if (protocol !== undefined) refuse(context, "required", ["ports"], "is required with a protocol");
  });

export type AllowFrom = z.output<typeof allowFrom>;
export type AllowTo = z.output<typeof allowTo>;
