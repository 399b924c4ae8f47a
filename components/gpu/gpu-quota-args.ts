import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { GpuTier } from "../../kubernetes/gpu/grants";
import { isDnsSubdomain } from "../../kubernetes/names";
import { input, known, objectOf, refuse } from "../arguments/schema";
import { dnsLabel, labelValue, objectName, text } from "../arguments/values";
import { cluster, type ClusterArgs } from "../cluster";
import { admissionMode, type AdmissionMode } from "./admission";
import { requireDynamicAllocation } from "./cluster-needs";
import { extendedResourceName } from "./values";

export interface GpuQuotaArgs {
  /** The namespace that it enrols. A namespace has one GpuQuota. */
  readonly namespace: pulumi.Input<string>;
  /** What the namespace may hold, by the name of the class. With none, it may hold no GPU. */
  readonly grants: Record<string, GpuGrantArgs>;
  /** Who pays, as `plimsoll gpu usage` reports it. */
  readonly costCentre: pulumi.Input<string>;
  /** The highest priority that its pods with GPUs may have. Defaults to standard. */
  readonly tier?: pulumi.Input<GpuTier>;
  /** Classes of other devices, such as network cards, that it may claim without limit. Defaults to none. */
  readonly otherClasses?: pulumi.Input<string>[];
  /** Whether a way around the grants is refused or only recorded. The counts hold either way. Defaults to enforce. */
  readonly mode?: pulumi.Input<AdmissionMode>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

/** So many devices of a class. */
export interface GpuGrantArgs {
  /** The most that the namespace's claims may ask for together, whether or not they have been allocated. */
  readonly count: pulumi.Input<number>;
  /** The class's own extended resource, if pods may ask by that too. Defaults to claims only. */
  readonly extendedResourceName?: pulumi.Input<string>;
}

// It becomes part of a quota's key, and of its name.
const className = text((name) => name.length <= 63 && isDnsSubdomain(name), 'the name of a GpuClass, such as "h100"');

const grant = objectOf<GpuGrantArgs>()({
  count: input(z.int().min(0)),
  extendedResourceName: input(extendedResourceName).optional(),
});

export const grants = z.record(className, grant);

export const gpuQuotaArgs = objectOf<GpuQuotaArgs>()({
  namespace: input(dnsLabel),
  grants,
  costCentre: input(labelValue.refine((value) => value !== "", "must not be empty")),
  tier: input(z.enum(GpuTier)).prefault(GpuTier.Standard),
  otherClasses: z.array(input(objectName)).prefault([]),
  mode: admissionMode,
  cluster,
}).superRefine((args, context) => {
  requireDynamicAllocation(args.cluster, context);
  args.otherClasses.forEach((name, index) => {
    if (Object.hasOwn(args.grants, known(name) ?? "")) refuse(context, ["otherClasses", index], "is also in grants");
  });
});
