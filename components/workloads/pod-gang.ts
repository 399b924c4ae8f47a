import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { sha256 } from "../../lib/util/sha256";
import { parseArguments } from "../core/arguments/parse";
import { input, objectOf } from "../core/arguments/schema";
import { dnsLabel, objectName } from "../core/arguments/values";
import { cluster, type ClusterArgs } from "../core/cluster";
import { commonMetadataShape, withCommonMetadata, type CommonMetadataArgs } from "../core/common-metadata";
import { after } from "../core/outputs";
import { requireGangScheduling } from "../pod/gpu/cluster-requirements";

export interface PodGangArgs extends CommonMetadataArgs {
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
  ...commonMetadataShape,
}).superRefine((args, context) => requireGangScheduling(args.cluster, context, ["cluster"]));

/** A group of pods, of any Jobs or other controllers, that the scheduler places together or not at all. */
export class PodGang extends pulumi.ComponentResource {
  /** For each pod's `schedulingGroup.podGroupName`. */
  readonly podGroupName: pulumi.Output<string>;
  /** The name of the PodGroup and of its Workload. It is the same as `podGroupName`. */
  readonly name: pulumi.Output<string>;
  /** The PodGroup. */
  readonly podGroup: k8s.scheduling.v1beta1.PodGroup;

  constructor(name: string, args: PodGangArgs, opts?: pulumi.ComponentResourceOptions) {
    const gang = parseArguments("PodGang", name, podGangArgs, args);
    super("plimsoll:index:PodGang", name, gang, withCommonMetadata(gang, opts));
    const created = createPodGroup(name, { name, namespace: gang.namespace }, gang, { parent: this });
    this.podGroup = created.podGroup;
    this.name = this.podGroupName = created.name;
    this.registerOutputs({ name: this.name, podGroupName: this.podGroupName });
  }
}

const TEMPLATE = "pods";

/** Creates a Workload and its PodGroup, and returns the name of both. */
export function createGang(...args: Parameters<typeof createPodGroup>): pulumi.Output<string> {
  return createPodGroup(...args).name;
}

function createPodGroup(
  name: string,
  base: k8s.types.input.meta.v1.ObjectMeta & { readonly name: string },
  { minCount, priorityClassName }: Pick<PodGangArgs, "minCount" | "priorityClassName">,
  opts: pulumi.CustomResourceOptions,
) {
  // A group's priority is immutable, and a group cannot be deleted while its pods run, so the name depends on the priority.
  const groupName = pulumi
    .output(priorityClassName)
    .apply((priority) => (priority ? `${base.name}.${sha256(priority).slice(0, 8)}` : base.name));
  const metadata = { ...base, name: groupName };
  const policy = { schedulingPolicy: { gang: { minCount } }, priorityClassName };

  const { PodGroup, Workload } = k8s.scheduling.v1beta1;
  const workload = new Workload(name, { metadata, spec: { podGroupTemplates: [{ name: TEMPLATE, ...policy }] } }, opts);
  const workloadRef = { workloadName: groupName, templateName: TEMPLATE };
  const group = new PodGroup(name, { metadata, spec: { workloadRef, ...policy } }, { ...opts, dependsOn: workload });
  return { podGroup: group, name: after([group], groupName) };
}
