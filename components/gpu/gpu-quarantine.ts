import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { QUARANTINE } from "../../kubernetes/gpu/grants";
import { Annotation } from "../../kubernetes/labels";
import { isDnsSubdomain } from "../../kubernetes/names";
import { parseArguments } from "../arguments/parse";
import { exactlyOneOf, input, objectOf, refuse } from "../arguments/schema";
import { dnsLabel, nonEmptyText, text } from "../arguments/values";
import { cluster, type ClusterArgs } from "../cluster";
import { requireApi } from "./cluster-needs";

export interface GpuQuarantineArgs {
  /** The driver that publishes the devices, such as "gpu.nvidia.com". */
  readonly driver: pulumi.Input<string>;
  /** The devices' pool, which GPU drivers name after the node. Required, unless there is `wholeDriver`. */
  readonly pool?: pulumi.Input<string>;
  /** One device of the pool, such as "gpu-3". */
  readonly device?: pulumi.Input<string>;
  /** Set to true in place of `device`, for every device of the pool. */
  readonly wholePool?: boolean;
  /** Set to true in place of `pool` and `device`, for every device of the driver on every node. */
  readonly wholeDriver?: boolean;
  /** Also deletes the pods that hold them, whatever their disruption budget. Defaults to false, which only stops new allocations. */
  readonly evict?: pulumi.Input<boolean>;
  /** Why, such as a ticket or a fault. `plimsoll gpu` shows it. */
  readonly reason: pulumi.Input<string>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

const onlyTrue = z.boolean().refine(Boolean, "must be true, or left out").optional();

// A part of the selector that is missing selects everything. So none may be missing unless an argument says so.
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
  cluster,
})
  .superRefine(exactlyOneOf("device", "wholePool", "wholeDriver"))
  .superRefine((args, context) => {
    requireApi("the DeviceTaintRule of resource.k8s.io/v1", 37, args.cluster, context, ["cluster"]);
    if (args.wholeDriver && args.pool !== undefined) refuse(context, ["pool"], "cannot be set with wholeDriver");
    if (!args.wholeDriver && args.pool === undefined) {
      refuse(context, ["pool"], "is required, or the devices of every node would be selected");
    }
  });

/** Takes a GPU, those of a node, or all of a driver's out of service, until it is removed. */
export class GpuQuarantine extends pulumi.ComponentResource {
  constructor(name: string, args: GpuQuarantineArgs, opts?: pulumi.ComponentResourceOptions) {
    const quarantine = parseArguments("GpuQuarantine", name, gpuQuarantineArgs, args);
    super("plimsoll:index:GpuQuarantine", name, quarantine, opts);

    const { driver, pool, device, reason } = quarantine;
    const effect = pulumi.output(quarantine.evict).apply((evict) => (evict ? "NoExecute" : "NoSchedule"));
    new k8s.resource.v1.DeviceTaintRule(
      name,
      {
        metadata: { name, annotations: { [Annotation.quarantineReason]: reason } },
        spec: { deviceSelector: { driver, pool, device }, taint: { key: QUARANTINE, value: name, effect } },
      },
      { parent: this },
    );
    this.registerOutputs({});
  }
}
