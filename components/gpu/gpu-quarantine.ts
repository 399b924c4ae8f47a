import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { QUARANTINE } from "../../lib/contracts/gpu/grants";
import { Annotation } from "../../lib/contracts/labels";
import { isDnsSubdomain } from "../../lib/kubernetes/names";
import { parseArguments } from "../core/arguments/parse";
import { exactlyOneOf, input, objectOf, refuse } from "../core/arguments/schema";
import { dnsLabel, nonEmptyText, text } from "../core/arguments/values";
import { cluster, type ClusterArgs } from "../core/cluster";
import { commonMetadataShape, withCommonMetadata, type CommonMetadataArgs } from "../core/common-metadata";
import { after } from "../core/outputs";
import { requireApi } from "../pod/gpu/cluster-requirements";

export interface GpuQuarantineArgs extends CommonMetadataArgs {
  /** The driver that publishes the devices, such as "gpu.nvidia.com". */
  readonly driver: pulumi.Input<string>;
  /** The devices' pool, which GPU drivers name after the node. Required, unless there is `wholeDriver`. */
  readonly pool?: pulumi.Input<string>;
  /** One device of the pool, such as "gpu-3". Required, unless there is `wholePool` or `wholeDriver`. */
  readonly device?: pulumi.Input<string>;
  /** Set to true in place of `device`, for every device of the pool. Defaults to off. */
  readonly wholePool?: boolean;
  /** Set to true in place of `pool` and `device`, for every device of the driver on every node. Defaults to off. */
  readonly wholeDriver?: boolean;
  /** Also deletes the pods that hold the devices, regardless of their disruption budget. Defaults to false, which only stops new allocations. */
  readonly evict?: pulumi.Input<boolean>;
  /** The reason for the quarantine, such as a ticket or a fault. `plimsoll gpu` shows it. */
  readonly reason: pulumi.Input<string>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

const onlyTrue = z.boolean().refine(Boolean, "must be true, or left out").optional();

// Kubernetes treats a missing selector field as "all", so a field may be omitted only if an argument asks for that.
const gpuQuarantineArgs = objectOf<GpuQuarantineArgs>()({
  driver: input(text((name) => name.length <= 63 && isDnsSubdomain(name), 'a driver such as "gpu.nvidia.com"')),
  pool: input(
    text(
      (name) => name.length <= 253 && name.split("/").every(isDnsSubdomain),
      "a pool, which is usually a node's name",
    ),
  ).optional(),
  device: input(dnsLabel).optional(),
  wholePool: onlyTrue,
  wholeDriver: onlyTrue,
  evict: input(z.boolean()).prefault(false),
  reason: input(nonEmptyText),
  ...commonMetadataShape,
  cluster,
})
  .superRefine(exactlyOneOf("device", "wholePool", "wholeDriver"))
  .superRefine((args, context) => {
    requireApi("the DeviceTaintRule of resource.k8s.io/v1", 37, args.cluster, context, ["cluster"]);
    if (args.wholeDriver && args.pool !== undefined)
      refuse(context, "conflict", ["pool"], "cannot be set with wholeDriver");
    if (!args.wholeDriver && args.pool === undefined) {
      refuse(context, "required", ["pool"], "is required, or the devices of every node would be selected");
    }
  });

/** Takes one GPU, a node's GPUs or all of a driver's GPUs out of service until the component is removed. */
export class GpuQuarantine extends pulumi.ComponentResource {
  /** The name of the DeviceTaintRule, which is also the value of its taint. */
  readonly name: pulumi.Output<string>;
  /** The DeviceTaintRule. */
  readonly deviceTaintRule: k8s.resource.v1.DeviceTaintRule;

  constructor(name: string, args: GpuQuarantineArgs, opts?: pulumi.ComponentResourceOptions) {
    const quarantine = parseArguments("GpuQuarantine", name, gpuQuarantineArgs, args);
    super("plimsoll:index:GpuQuarantine", name, quarantine, withCommonMetadata(quarantine, opts));

    const { driver, pool, device, reason } = quarantine;
    const effect = pulumi.output(quarantine.evict).apply((evict) => (evict ? "NoExecute" : "NoSchedule"));
    this.deviceTaintRule = new k8s.resource.v1.DeviceTaintRule(
      name,
      {
        metadata: { name, annotations: { [Annotation.quarantineReason]: reason } },
        spec: { deviceSelector: { driver, pool, device }, taint: { key: QUARANTINE, value: name, effect } },
      },
      { parent: this },
    );
    this.name = after([this.deviceTaintRule], name);
    this.registerOutputs({ name: this.name });
  }
}
