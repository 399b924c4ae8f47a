import * as pulumi from "@pulumi/pulumi";
import { baselineOf, type Baseline } from "../baseline/args";
import { kubeletSettings } from "../baseline/kubelet";
import { digestOf } from "../baseline/values";
import { declareSettings } from "../declared-settings";
import type { AdminTarget } from "../remote/step";
import type { NodeGroup } from "./args";

/** A NodePool or a ControlPlaneBaseline, as its steps see it. */
export interface Group {
  readonly name: string;
  /** Tells it from a group of the same name in another stack, or under another parent. */
  readonly id: pulumi.Output<string>;
  readonly args: NodeGroup;
  readonly baseline: pulumi.Output<Baseline>;
  readonly admin: AdminTarget;
  readonly isControlPlane: boolean;
  readonly parent: pulumi.ComponentResource;
}

export function groupOf(given: Omit<Group, "id" | "baseline">): Group {
  // Through a promise, which drops the dependency: a step that depended on its parent would wait for all its siblings.
  const urn = pulumi.output(new Promise<string>((resolve) => given.parent.urn.apply(resolve)));
  return { ...given, id: urn.apply(digestOf), baseline: baselineOf(given.args) };
}

/** Shows the group's settings to the policy pack. What depends on the result waits for the pack's verdict. */
export function showToPolicies({ name, args, isControlPlane, parent }: Group): pulumi.Resource {
  const { version, containerdVersion, kubeletConfig, kubeletFlags, keepSwap } = args;
  const kubelet = pulumi.output({ version, kubeletConfig, keepSwap }).apply(kubeletSettings);
  return declareSettings(name, { version, isControlPlane, containerdVersion, kubelet, kubeletFlags }, { parent });
}
