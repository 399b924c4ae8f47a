import { isIP } from "node:net";
import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { isDnsSubdomain } from "../../../lib/kubernetes/names";
import { input, known, objectOf, refuse } from "../../core/arguments/schema";
import { extraLabelsInput, labelValue, qualifiedName, text } from "../../core/arguments/values";
import { commonMetadataShape, type CommonMetadataArgs } from "../../core/common-metadata";
import { TaintEffect } from "../../pod/placement";
import { hostSettingsShape, checkHostSettings, type BaselineArgs } from "../host-settings/args";
import { address, hostShape, requireHostKeys, ssh, type HostArgs, type SshArgs } from "../steps/host-args";

/** Hosts that are managed as nodes of one kind. */
export interface NodeGroupArgs extends BaselineArgs, CommonMetadataArgs {
  /** The hosts, by a name of your choice. They change in the order of those names. */
  readonly hosts: Record<string, NodeHostArgs>;
  /** How to log in to them. Defaults to root, with the keys of the SSH agent. */
  readonly ssh?: SshArgs;
  /** Labels for every Node. Defaults to none. */
  readonly labels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Taints for every Node. Defaults to none. */
  readonly taints?: TaintArgs[];
}

/** A host that is a node, or is to become one. */
export interface NodeHostArgs extends HostArgs {
  /** The name under which it joins. Defaults to its own host name. A Node that has joined keeps its name. */
  readonly nodeName?: pulumi.Input<string>;
  /** The address by which the cluster reaches it, or one of each family with a comma. Defaults to the kubelet's choice. */
  readonly nodeIp?: pulumi.Input<string>;
  /** Labels for this Node, which override the group's `labels`. Defaults to none. */
  readonly labels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Names and addresses that its kubelet's certificate may hold besides the host's own. Defaults to none. */
  readonly certificateNames?: pulumi.Input<string>[];
}

/** Keeps pods that do not tolerate it off a node. */
export interface TaintArgs {
  /** Such as "example.com/dedicated". */
  readonly key: pulumi.Input<string>;
  /** Defaults to none. */
  readonly value?: pulumi.Input<string>;
  /** Defaults to NoSchedule. */
  readonly effect?: pulumi.Input<TaintEffect>;
}

// A node's name is also the value of the label kubernetes.io/hostname, so it is limited to 63 characters.
const nodeName = text(
  (name) => name.length <= 63 && isDnsSubdomain(name),
  "at most 63 lower-case letters, digits, inner hyphens and inner dots",
);

const nodeHost = objectOf<NodeHostArgs>()({
  ...hostShape,
  nodeName: input(nodeName).optional(),
  nodeIp: input(
    text(
      (value) => !value.includes("%") && value.split(",").every((ip) => isIP(ip) !== 0),
      'an IP address such as "10.20.0.11"',
    ),
  ).optional(),
  labels: extraLabelsInput,
  certificateNames: z.array(input(address)).prefault([]),
});

const taint = objectOf<TaintArgs>()({
  key: input(qualifiedName),
  value: input(labelValue).optional(),
  effect: input(z.enum(TaintEffect)).prefault(TaintEffect.NoSchedule),
});

/** Spread this into a component's schema, and refine that with `checkNodeGroup`. */
export const nodeGroupShape = {
  ...hostSettingsShape,
  ...commonMetadataShape,
  hosts: z.record(nodeName, nodeHost),
  ssh: ssh.prefault({}),
  labels: extraLabelsInput,
  taints: z.array(taint).prefault([]),
};

export type NodeGroup = z.output<z.ZodObject<typeof nodeGroupShape>>;
export type NodeHost = z.output<typeof nodeHost>;

export function checkNodeGroup(group: NodeGroup, context: z.RefinementCtx): void {
  checkHostSettings(group, context);
  requireHostKeys(group, context);

  const taints = group.taints.map(({ key, effect }) => [known(key), known(effect)]);
  for (const [index, [key, effect]] of taints.entries()) {
    if (!key || !effect || taints.findIndex((other) => other[0] === key && other[1] === effect) === index) continue;
    refuse(context, "duplicate", ["taints", index, "key"], "has the same effect as an earlier taint of that key");
  }

  const seen = new Map<string, string>();
  for (const [name, host] of Object.entries(group.hosts)) {
    const [where, port, node] = [known(host.address), known(host.port), known(host.nodeName)];
    const identifiers = { address: where && port && `${where}:${port}`, nodeName: node };
    for (const [key, identifier] of Object.entries(identifiers)) {
      if (!identifier) continue;
      const other = seen.get(`${key} ${identifier}`);
      if (other) refuse(context, "duplicate", ["hosts", name, key], `is also that of the host ${other}`);
      seen.set(`${key} ${identifier}`, name);
    }
  }
}
