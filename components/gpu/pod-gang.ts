import { createHash } from "node:crypto";
import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { parseArguments } from "../arguments/parse";
import { input, objectOf } from "../arguments/schema";
import { dnsLabel, objectName } from "../arguments/values";
import { cluster, type ClusterArgs } from "../cluster";
import { after } from "../outputs";
import { requireGangScheduling } from "./cluster-needs";

export interface PodGangArgs {
  /** Where its pods run. */
  readonly namespace: pulumi.Input<string>;
  /** How many pods must fit before any is placed. */
  readonly minCount: pulumi.Input<number>;
  /** The PriorityClass that every one of its pods has. Defaults to the cluster's default. */
  readonly priorityClassName?: pulumi.Input<string>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

const podGangArgs = objectOf<PodGangArgs>()({
  namespace: input(dnsLabel),
  minCount: input(z.int().min(1)),
  priorityClassName: input(objectName).optional(),
  cluster,
}).superRefine((args, context) => requireGangScheduling(args.cluster, context, ["cluster"]));

/** A group of pods, of any Jobs or other controllers, that the scheduler places together or not at all. */
export class PodGang extends pulumi.ComponentResource {
  /** For each pod's `schedulingGroup.podGroupName`. */
  readonly podGroupName: pulumi.Output<string>;

  constructor(name: string, args: PodGangArgs, opts?: pulumi.ComponentResourceOptions) {
    const gang = parseArguments("PodGang", name, podGangArgs, args);
    super("plimsoll:index:PodGang", name, gang, opts);
    this.podGroupName = createGang(name, { name, namespace: gang.namespace }, gang, { parent: this });
    this.registerOutputs({ podGroupName: this.podGroupName });
  }
}

const TEMPLATE = "pods";

/** Makes a Workload and its PodGroup, and returns the name of both. */
export function createGang(
  name: string,
  place: k8s.types.input.meta.v1.ObjectMeta & { readonly name: string },
  { minCount, priorityClassName }: Pick<PodGangArgs, "minCount" | "priorityClassName">,
  opts: pulumi.CustomResourceOptions,
): pulumi.Output<string> {
  // The priority cannot change, and a group cannot be deleted while its pods run. So another priority is another group.
  const groupName = pulumi
    .output(priorityClassName)
    .apply((priority) =>
      priority ? `${place.name}.${createHash("sha256").update(priority).digest("hex").slice(0, 8)}` : place.name,
    );
  const metadata = { ...place, name: groupName };
  const policy = { schedulingPolicy: { gang: { minCount } }, priorityClassName };

  const { PodGroup, Workload } = k8s.scheduling.v1beta1;
  const workload = new Workload(name, { metadata, spec: { podGroupTemplates: [{ name: TEMPLATE, ...policy }] } }, opts);
  const workloadRef = { workloadName: groupName, templateName: TEMPLATE };
  const group = new PodGroup(name, { metadata, spec: { workloadRef, ...policy } }, { ...opts, dependsOn: workload });
  return after([group], groupName);
}
