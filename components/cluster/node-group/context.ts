import * as pulumi from "@pulumi/pulumi";
import { hostSettingsOf, type HostSettings } from "../host-settings/args";
import { kubeletSettings } from "../host-settings/kubelet";
import { digestOf } from "../host-settings/values";
import { declareSettings } from "./declared-settings";
import type { AdminTarget } from "../steps/step";
import type { NodeGroup } from "./args";
import type { ConfigMapOwner } from "./node-record";

/** What the steps of a NodePool or a ControlPlaneBaseline share. */
export interface GroupContext {
  readonly name: string;
  /** Distinguishes the group from one of the same name in another stack, or under another parent. */
  readonly id: pulumi.Output<string>;
  readonly owner: pulumi.Output<ConfigMapOwner>;
  readonly args: NodeGroup;
  readonly settings: pulumi.Output<HostSettings>;
  readonly admin: AdminTarget;
  readonly isControlPlane: boolean;
  readonly parent: pulumi.ComponentResource;
}

export function createGroupContext(given: Omit<GroupContext, "id" | "owner" | "settings">): GroupContext {
  // The promise drops the dependency on the parent. A step with that dependency would wait for all its siblings.
  const urn = pulumi.output(new Promise<string>((resolve) => given.parent.urn.apply(resolve)));
  const id = urn.apply(digestOf);
  const { commonLabels: labels, commonAnnotations: annotations } = given.args;
  const owner = pulumi.output({ name: given.name, id, labels, annotations });
  return { ...given, id, owner, settings: hostSettingsOf(given.args) };
}

/** Declares the group's settings to the policy pack. A step that depends on the result waits until the pack passes them. */
export function declareGroupSettings({ name, args, isControlPlane, parent }: GroupContext): pulumi.Resource {
  const { version, containerdVersion, kubeletConfig, kubeletFlags, keepSwap } = args;
  const kubelet = pulumi.output({ version, kubeletConfig, keepSwap }).apply(kubeletSettings);
  return declareSettings(name, { version, isControlPlane, containerdVersion, kubelet, kubeletFlags }, { parent });
}
