import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { Label } from "../../../lib/contracts/labels";
import { input, known, objectOf, refuse } from "../../core/arguments/schema";
import { cidr, image, labelValue, qualifiedName, text } from "../../core/arguments/values";
import { cluster, type ClusterArgs } from "../../core/cluster";
import { commonMetadataShape, type CommonMetadataArgs } from "../../core/common-metadata";
import { controlPlaneHost, requireHostKeys, ssh, type ControlPlaneHostArgs, type SshArgs } from "../steps/host-args";

export interface NftablesKubeProxyArgs extends CommonMetadataArgs {
  /** Where `kubectl` runs. */
  readonly controlPlane: ControlPlaneHostArgs;
  /** How to log in there. Defaults to root, with the keys of the SSH agent. */
  readonly ssh?: SshArgs;
  /** The pools whose nodes use nftables. Defaults to the whole cluster. */
  readonly pools?: pulumi.Input<pulumi.Input<string>[]>;
  /** The node label whose values `pools` lists. Defaults to "plimsoll/pool", if there are `pools`. */
  readonly poolLabel?: pulumi.Input<string>;
  /** The address ranges on which NodePorts answer, or "primary" alone. Defaults to the cluster's setting, or else "primary". */
  readonly nodePortAddresses?: pulumi.Input<string>[];
  /** How many nodes are moved at a time. Defaults to 1. */
  readonly maxUnavailable?: pulumi.Input<number>;
  /** How long a node may take to become healthy before it is rolled back. Defaults to 180. */
  readonly timeoutSeconds?: pulumi.Input<number>;
  /** An image with sh, grep, sleep, iptables, ipset and nft, which checks each node. Defaults to kube-proxy's own. */
  readonly checkImage?: pulumi.Input<string>;
  /** The control plane's version, such as "1.37.2". When it changes, `pools` get the kube-proxy that the upgrade brought. Defaults to none. */
  readonly version?: pulumi.Input<string>;
  /** Any text. Change it to compare the cluster with these arguments again, and repair what differs. Defaults to none. */
  readonly revision?: pulumi.Input<string>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

const PRIMARY = "primary";

const nodePortAddress = text(
  (value) => value === PRIMARY || cidr.safeParse(value).success,
  `an address range such as "10.20.0.0/16", or "${PRIMARY}"`,
);

export const nftablesKubeProxyArgs = objectOf<NftablesKubeProxyArgs>()({
  controlPlane: controlPlaneHost,
  ssh: ssh.prefault({}),
  pools: input(
    z
      .array(input(labelValue.refine((value) => value !== "", "must not be empty")))
      .min(1, "must not be empty. Leave it out to move the whole cluster, or remove the component to move nothing"),
  ).optional(),
  poolLabel: input(qualifiedName).optional(),
  nodePortAddresses: z.array(input(nodePortAddress)).min(1).optional(),
  maxUnavailable: input(z.int().min(1)).prefault(1),
  timeoutSeconds: input(z.int().min(1).max(3600)).prefault(180),
  checkImage: input(image).optional(),
  version: input(text((value) => /^v?1\.\d+(?:\.\d+)?$/.test(value), 'a version such as "1.37.2"')).optional(),
  revision: input(z.string()).optional(),
  cluster,
  ...commonMetadataShape,
})
  .superRefine(requireHostKeys)
  .superRefine(({ pools, poolLabel, nodePortAddresses = [] }, context) => {
    if (poolLabel !== undefined && !pools) {
      refuse(context, "conflict", ["poolLabel"], "needs pools. Without them the whole cluster would move");
    }
    if (nodePortAddresses.length > 1 && nodePortAddresses.some((address) => known(address) === PRIMARY)) {
      refuse(context, "conflict", ["nodePortAddresses"], `must hold either ranges or "${PRIMARY}", not both`);
    }
  })
  .transform((args) => ({ ...args, poolLabel: args.poolLabel ?? Label.pool }));
