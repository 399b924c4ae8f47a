import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { Label } from "../../../kubernetes/labels";
import { input, known, objectOf, refuse } from "../../arguments/schema";
import { cidr, image, labelValue, qualifiedName, text } from "../../arguments/values";
import { controlPlaneHost, requireHostKeys, ssh, type ControlPlaneHostArgs, type SshArgs } from "../remote/host-args";

export interface NftablesKubeProxyArgs {
  /** Where `kubectl` runs. */
  readonly controlPlane: ControlPlaneHostArgs;
  /** How to log in there. Defaults to root, with the keys of the SSH agent. */
  readonly ssh?: SshArgs;
  /** The pools whose nodes use nftables. Defaults to the whole cluster. */
  readonly pools?: pulumi.Input<string>[];
  /** The node label whose values `pools` lists. Defaults to "plimsoll/pool". */
  readonly poolLabel?: pulumi.Input<string>;
  /** The address ranges on which NodePorts answer, or "primary" alone. Defaults to the cluster's setting, or else "primary". */
  readonly nodePortAddresses?: pulumi.Input<string>[];
  /** How many nodes are moved at a time. Defaults to 1. */
  readonly maxUnavailable?: pulumi.Input<number>;
  /** How long a node may take to become healthy before it goes back. Defaults to 180. */
  readonly timeoutSeconds?: pulumi.Input<number>;
  /** An image with sh, grep, sleep, iptables, ipset and nft, which checks each node. Defaults to kube-proxy's own. */
  readonly checkImage?: pulumi.Input<string>;
  /** The control plane's version, such as "1.37.2". When it changes, `pools` get the kube-proxy that the upgrade brought. */
  readonly version?: pulumi.Input<string>;
  /** Any text. Change it to compare the cluster with these arguments again, and repair what differs. */
  readonly revision?: pulumi.Input<string>;
}

const PRIMARY = "primary";

const nodePortAddress = text(
  (value) => value === PRIMARY || cidr.safeParse(value).success,
  `an address range such as "10.20.0.0/16", or "${PRIMARY}"`,
);

export const nftablesKubeProxyArgs = objectOf<NftablesKubeProxyArgs>()({
  controlPlane: controlPlaneHost,
  ssh: ssh.prefault({}),
  pools: z
    .array(input(labelValue.refine((value) => value !== "", "must not be empty")))
    .min(1, "must not be empty. Leave it out to move the whole cluster, or remove the component to move nothing")
    .optional(),
  poolLabel: input(qualifiedName).optional(),
  nodePortAddresses: z.array(input(nodePortAddress)).min(1).optional(),
  maxUnavailable: input(z.int().min(1)).prefault(1),
  timeoutSeconds: input(z.int().min(1).max(3600)).prefault(180),
  checkImage: input(image).optional(),
  version: input(text((value) => /^v?1\.\d+(?:\.\d+)?$/.test(value), 'a version such as "1.37.2"')).optional(),
  revision: input(z.string()).optional(),
})
  .superRefine(requireHostKeys)
  .superRefine(({ pools, poolLabel, nodePortAddresses = [] }, context) => {
    if (poolLabel !== undefined && !pools) {
      refuse(context, ["poolLabel"], "needs pools. Without them the whole cluster would move");
    }
    if (nodePortAddresses.length > 1 && nodePortAddresses.some((address) => known(address) === PRIMARY)) {
      refuse(context, ["nodePortAddresses"], `must hold either ranges or "${PRIMARY}", not both`);
    }
  })
  .transform((args) => ({ ...args, poolLabel: args.poolLabel ?? Label.pool }));
