import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { GpuTier } from "../../lib/contracts/gpu/grants";
import { isDnsSubdomain } from "../../lib/kubernetes/names";
import { input, known, objectOf, refuse } from "../core/arguments/schema";
import { dnsLabel, objectName, text } from "../core/arguments/values";
import { cluster, type ClusterArgs } from "../core/cluster";
import { commonMetadataShape, type CommonMetadataArgs } from "../core/common-metadata";
import { admissionMode, type AdmissionMode } from "./admission-mode";
import { requireDynamicAllocation } from "../pod/gpu/cluster-requirements";
import { extendedResourceName } from "../pod/gpu/values";
import { requiredLabel } from "../tenancy/regulated-namespace-args";

export interface GpuQuotaArgs extends CommonMetadataArgs {
  /** The namespace that the quota applies to. A namespace has one GpuQuota. */
  readonly namespace: pulumi.Input<string>;
  /** The devices that the namespace may hold, by class name. If this is empty, it may hold no GPU. */
  readonly grants: Record<string, GpuGrantArgs>;
  /** The cost centre that `plimsoll gpu usage` charges the namespace's GPUs to. */
  readonly costCentre: pulumi.Input<string>;
  /** The highest priority that the namespace's pods with GPUs may have. Defaults to standard. */
  readonly tier?: pulumi.Input<GpuTier>;
  /** Classes of other devices, such as network cards, that the namespace may claim without limit. Defaults to none. */
  readonly otherClasses?: pulumi.Input<pulumi.Input<string>[]>;
  /** Whether a request for a GPU that is not granted is refused or only recorded. The counts are enforced in both modes. Defaults to enforce. */
  readonly mode?: pulumi.Input<AdmissionMode>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

/** A number of devices of one class. */
export interface GpuGrantArgs {
  /** The most devices that the namespace's claims may request in total, whether or not they have been allocated. */
  readonly count: pulumi.Input<number>;
  /** The class's extended resource, if pods may also request the devices that way. Defaults to claims only. */
  readonly extendedResourceName?: pulumi.Input<string>;
}

// The class name becomes part of a ResourceQuota's name and of one of its keys.
const className = text((name) => name.length <= 63 && isDnsSubdomain(name), 'the name of a GpuClass, such as "h100"');

const grant = objectOf<GpuGrantArgs>()({
  count: input(z.int().min(0)),
  extendedResourceName: input(extendedResourceName).optional(),
});

export const grants = z.record(className, grant);

export const gpuQuotaArgs = objectOf<GpuQuotaArgs>()({
  namespace: input(dnsLabel),
  grants,
  costCentre: requiredLabel,
  tier: input(z.enum(GpuTier)).prefault(GpuTier.Standard),
  otherClasses: input(z.array(input(objectName))).prefault([]),
  mode: admissionMode,
  ...commonMetadataShape,
  cluster,
}).superRefine((args, context) => {
  requireDynamicAllocation(args.cluster, context);
  known(args.otherClasses)?.forEach((name, index) => {
    if (Object.hasOwn(args.grants, known(name) ?? ""))
      refuse(context, "conflict", ["otherClasses", index], "is also in grants");
  });
});
