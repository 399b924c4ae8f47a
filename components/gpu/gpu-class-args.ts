import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { parsePrice } from "../../lib/contracts/gpu/meter";
import { GpuVendor } from "../../lib/kubernetes/dra/vendors";
import { input, known, objectOf, refuse } from "../core/arguments/schema";
import { bytes, dnsLabel, text } from "../core/arguments/values";
import { cluster, type ClusterArgs } from "../core/cluster";
import { commonMetadataShape, type CommonMetadataArgs } from "../core/common-metadata";
import { requireDynamicAllocation, requireExtendedResources } from "../pod/gpu/cluster-requirements";
import { extendedResourceName } from "../pod/gpu/values";

export interface GpuClassArgs extends CommonMetadataArgs {
  /** The name of the DeviceClass, which workloads and grants refer to. Defaults to the resource's name. */
  readonly name?: string;
  /** The vendor whose GPUs the class selects. */
  readonly vendor: pulumi.Input<GpuVendor>;
  /** The products to select. Each matches whole words of a product name, ignoring case, so "L4" does not match an L40S. Defaults to any. */
  readonly products?: pulumi.Input<string>[];
  /** The least memory that the driver reports, such as "70Gi". A GPU reports less than its advertised size. Defaults to any. */
  readonly minMemory?: pulumi.Input<string>;
  /** NVIDIA only: the least CUDA compute capability, such as "9.0". Defaults to any. */
  readonly minComputeCapability?: pulumi.Input<string>;
  /** NVIDIA only: selects MIG slices of this profile, such as "3g.40gb". Defaults to whole GPUs. */
  readonly migProfile?: pulumi.Input<string>;
  /** NVIDIA only: pods that share a claim use the GPU in time slices, with no limit on each pod's memory. Defaults to the driver's own setting. */
  readonly timeSlicing?: TimeSlicingArgs;
  /** NVIDIA only: pods that share a claim run concurrently under the Multi-Process Service, within limits. Defaults to off. */
  readonly mps?: MpsArgs;
  /** Lets a pod ask for the class in its resource limits, under a name such as "example.com/h100". Defaults to none. */
  readonly extendedResourceName?: pulumi.Input<string>;
  /** What one device costs for an hour, such as "2.5 EUR", for `plimsoll gpu usage`. Defaults to none. */
  readonly hourlyPrice?: pulumi.Input<string>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

/** How long each process keeps the GPU. */
export const TimeSlice = { Default: "Default", Short: "Short", Medium: "Medium", Long: "Long" } as const;
export type TimeSlice = (typeof TimeSlice)[keyof typeof TimeSlice];

/** How processes share a GPU by time slicing. */
export interface TimeSlicingArgs {
  /** The length of a time slice. Defaults to "Default", which is the driver's own. */
  readonly interval?: pulumi.Input<TimeSlice>;
}

/** The limits of each process under NVIDIA's Multi-Process Service. */
export interface MpsArgs {
  /** The share of the GPU's threads. Defaults to all. */
  readonly threadPercent?: pulumi.Input<number>;
  /** The device memory, such as "10Gi". Defaults to all. */
  readonly memoryLimit?: pulumi.Input<string>;
  /** Lets processes of different users share it, on Volta or later. Defaults to false, as in the driver. */
  readonly multiUser?: pulumi.Input<boolean>;
}

const product = text(
  (name) => name.length <= 64 && /^[ -~]*$/.test(name) && /[a-z0-9]/i.test(name),
  'a product as its driver names it, in at most 64 ASCII characters, such as "H100" or "Max 1550"',
);

const NVIDIA_ONLY = ["minComputeCapability", "migProfile", "timeSlicing", "mps"] as const;

export const gpuClassArgs = objectOf<GpuClassArgs>()({
  name: dnsLabel.optional(),
  vendor: input(z.enum(GpuVendor)),
  products: z.array(input(product)).min(1).max(32, "must list at most 32").optional(),
  minMemory: input(bytes).optional(),
  minComputeCapability: input(
    text((version) => /^[1-9]\d?\.\d$/.test(version), 'a major and a minor, such as "9.0"'),
  ).optional(),
  migProfile: input(
    text((profile) => /^(?:\dc\.)?\dg\.[1-9]\d*gb(?:[+-][a-z.]+)?$/.test(profile), 'a profile such as "3g.40gb"'),
  ).optional(),
  timeSlicing: objectOf<TimeSlicingArgs>()({
    interval: input(z.enum(TimeSlice)).prefault(TimeSlice.Default),
  }).optional(),
  mps: objectOf<MpsArgs>()({
    threadPercent: input(z.int().min(1).max(100)).optional(),
    memoryLimit: input(bytes).optional(),
    multiUser: input(z.boolean()).optional(),
  }).optional(),
  extendedResourceName: input(extendedResourceName).optional(),
  hourlyPrice: input(
    text((price) => parsePrice(price) !== undefined, 'an amount and a currency code, such as "2.5 EUR"'),
  ).optional(),
  ...commonMetadataShape,
  cluster,
}).superRefine((args, context) => {
  requireDynamicAllocation(args.cluster, context);
  if (args.extendedResourceName !== undefined)
    requireExtendedResources(args.cluster, context, ["extendedResourceName"]);
  for (const key of (known(args.vendor) ?? GpuVendor.Nvidia) === GpuVendor.Nvidia ? [] : NVIDIA_ONLY) {
    if (args[key] !== undefined) refuse(context, "conflict", [key], "is for NVIDIA's GPUs only", ["vendor"]);
  }
  if (args.timeSlicing && args.mps) refuse(context, "conflict", ["mps"], "cannot be set with timeSlicing: choose one");
  if (args.timeSlicing && args.migProfile !== undefined) {
    refuse(context, "conflict", ["timeSlicing"], "does nothing on a MIG slice: remove it, or use mps", ["migProfile"]);
  }
});

export type GpuClassSettings = z.output<typeof gpuClassArgs>;
