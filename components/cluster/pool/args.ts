import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf, refuse } from "../../core/arguments/schema";
import { cidr, objectName, text } from "../../core/arguments/values";
import { checkNodeGroup, nodeGroupShape, type NodeGroupArgs } from "../node-group/args";
import { controlPlaneHost, type ControlPlaneHostArgs } from "../steps/host-args";

export interface NodePoolArgs extends NodeGroupArgs {
  /** The host on which the pool creates join tokens, labels Nodes and removes them. */
  readonly controlPlane: ControlPlaneHostArgs;
  /** How many nodes may be out of service for a change at once. Defaults to 1. */
  readonly maxUnavailable?: number;
  /** How many nodes one update, or the pool's deletion, may remove. More are refused. Defaults to 1. */
  readonly maxRemovals?: pulumi.Input<number>;
  /** Leaves a removed host in the cluster, unmanaged. Defaults to false, which drains and resets it. */
  readonly keepRemovedNodes?: pulumi.Input<boolean>;
  /** Lets machines that boot from `userData` join. Defaults to none: they only get the baseline. */
  readonly autoscaled?: AutoscaledArgs;
}

/** How machines that Pulumi never sees join a pool. */
export interface AutoscaledArgs {
  /** A program and its arguments that print a bootstrap token, as from a secret store. User data never holds one. */
  readonly joinTokenCommand: pulumi.Input<string>[];
  /** A program and its arguments that print the Zabbix key, which user data never holds. Required with `zabbix.psk`. */
  readonly zabbixKeyCommand?: pulumi.Input<string>[];
  /** The ranges of the machines' addresses. Their kubelets get certificates for no others. */
  readonly addressRanges: pulumi.Input<string>[];
  /** Domains that may follow a node's name in its certificate, such as "ec2.internal". Defaults to none. */
  readonly domains?: pulumi.Input<string>[];
}

const command = z.array(input(text((word) => !/[\0\n]/.test(word), "one line of text"))).min(1);

const autoscaled = objectOf<AutoscaledArgs>()({
  joinTokenCommand: command,
  zabbixKeyCommand: command.optional(),
  addressRanges: z.array(input(cidr)).min(1),
  domains: z.array(input(objectName)).prefault([]),
});

export const nodePoolArgs = objectOf<NodePoolArgs>()({
  ...nodeGroupShape,
  controlPlane: controlPlaneHost,
  maxUnavailable: z.int().min(1).prefault(1),
  maxRemovals: input(z.int().min(0)).prefault(1),
  keepRemovedNodes: input(z.boolean()).prefault(false),
  autoscaled: autoscaled.optional(),
}).superRefine((pool, context) => {
  checkNodeGroup(pool, context);
  if (!pool.autoscaled) return;
  const [needsKey, fetchesKey] = [pool.zabbix?.psk !== undefined, pool.autoscaled.zabbixKeyCommand !== undefined];
  const path = ["autoscaled", "zabbixKeyCommand"];
  if (needsKey && !fetchesKey)
    refuse(
      context,
      "required",
      path,
      "is required with zabbix.psk, because any process on a machine can read its user data",
    );
  if (fetchesKey && !needsKey) refuse(context, "conflict", path, "needs zabbix.psk and zabbix.pskIdentity");
});

export type Pool = z.output<typeof nodePoolArgs>;
