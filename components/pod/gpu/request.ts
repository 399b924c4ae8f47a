import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { GpuVendor, PCIE_ROOT, VENDORS } from "../../../lib/kubernetes/dra/vendors";
import { exactlyOneOf, input, known, objectOf, refuse } from "../../core/arguments/schema";
import { objectName } from "../../core/arguments/values";
import { deviceCount } from "./values";

/** What the GPUs of one pod have in common. */
export const GpuAlignment = { NumaNode: "numa-node", PcieRoot: "pcie-root" } as const;
export type GpuAlignment = (typeof GpuAlignment)[keyof typeof GpuAlignment];

/** GPUs for a pod: new ones of a `class`, or those of a `claim` that exists. */
export interface GpusArgs {
  /** The name of a GpuClass. Take it from a GpuQuota's `classes`, so that the pods are created after the quota. Required, unless there is `claim`. */
  readonly class?: pulumi.Input<string>;
  /** How many devices, at most 32. Defaults to 1, unless there is `claim`. */
  readonly count?: pulumi.Input<number>;
  /** Keeps all devices on one NUMA node or under one PCIe root. Defaults to anywhere on the node. */
  readonly align?: GpuAlignment;
  /** The GPUs' vendor, which matters because drivers name the NUMA node differently. Defaults to NVIDIA, unless there is `claim`. */
  readonly vendor?: pulumi.Input<GpuVendor>;
  /** Gives all pods the same devices, and so the same node. Otherwise each pod gets its own. Defaults to false, unless there is `claim`. */
  readonly shared?: boolean;
  /** The name of a ResourceClaim in the namespace, such as another workload's `gpuClaim`, whose devices the pods share. Defaults to none. */
  readonly claim?: pulumi.Input<string>;
}

export const gpus = objectOf<GpusArgs>()({
  class: input(objectName).optional(),
  count: input(deviceCount).optional(),
  align: z.enum(GpuAlignment).optional(),
  vendor: input(z.enum(GpuVendor)).optional(),
  shared: z.boolean().optional(),
  claim: input(objectName).optional(),
})
  .superRefine(exactlyOneOf("class", "claim"))
  .superRefine((given, context) => {
    for (const key of given.claim === undefined ? [] : (["count", "align", "vendor", "shared"] as const)) {
      if (given[key] !== undefined)
        refuse(context, "conflict", [key], "cannot be set with claim, which has decided it");
    }
    const vendor = known(given.vendor);
    if (given.align === GpuAlignment.NumaNode && vendor && !VENDORS[vendor].numaNode) {
      refuse(
        context,
        "conflict",
        ["align"],
        'would match nothing, since that driver publishes no NUMA node: use "pcie-root"',
        ["vendor"],
      );
    }
  });

export type Gpus = z.output<typeof gpus>;

/** How a pod names its claim. */
export interface GpuClaim {
  readonly resourceClaimName?: pulumi.Input<string>;
  readonly resourceClaimTemplateName?: pulumi.Input<string>;
}

export function isShared({ shared, claim }: Gpus): boolean {
  return shared === true || claim !== undefined;
}

/** A claim's spec cannot change, so it is auto-named: a change makes a new one, and the pods roll onto that. */
export function createGpuClaim(
  name: string,
  given: Gpus,
  metadata: k8s.types.input.meta.v1.ObjectMeta,
  opts: pulumi.CustomResourceOptions,
): GpuClaim {
  if (given.class === undefined) return { resourceClaimName: given.claim };
  const exactly = { deviceClassName: given.class, allocationMode: "ExactCount", count: given.count ?? 1 };
  const constraints = given.align && [{ matchAttribute: attributeFor(given.align, given.vendor) }];
  const spec = { devices: { requests: [{ name: "gpus", exactly }], constraints } };

  const { ResourceClaim, ResourceClaimTemplate } = k8s.resource.v1;
  const [child, replaced] = [`${name}-gpus`, { ...opts, replaceOnChanges: ["spec"] }];
  if (given.shared) return { resourceClaimName: new ResourceClaim(child, { metadata, spec }, replaced).metadata.name };
  const template = new ResourceClaimTemplate(child, { metadata, spec: { spec } }, replaced);
  return { resourceClaimTemplateName: template.metadata.name };
}

function attributeFor(
  alignment: GpuAlignment,
  vendor: pulumi.Input<GpuVendor> = GpuVendor.Nvidia,
): pulumi.Input<string> {
  if (alignment === GpuAlignment.PcieRoot) return PCIE_ROOT;
  return pulumi.output(vendor).apply((resolved) => VENDORS[resolved].numaNode as string);
}
