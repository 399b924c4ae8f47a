import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { parseArguments } from "../arguments/parse";
import { input, objectOf } from "../arguments/schema";
import { dnsLabel, objectName } from "../arguments/values";
import { cluster, type ClusterArgs } from "../cluster";
import { admissionMode, createAdmission, type AdmissionMode } from "./admission";
import { requireDynamicAllocation } from "./cluster-needs";

export interface GpuFenceArgs {
  /** The namespaces that it leaves alone besides kube-system: each GpuQuota's `namespace`, and the driver's. */
  readonly except: pulumi.Input<string>[];
  /** Classes of other devices, such as network cards, that every namespace may claim. Defaults to none. */
  readonly otherClasses?: pulumi.Input<string>[];
  /** Whether a request for a GPU is refused or only recorded. Defaults to enforce. */
  readonly mode?: pulumi.Input<AdmissionMode>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

const gpuFenceArgs = objectOf<GpuFenceArgs>()({
  except: z.array(input(dnsLabel)),
  otherClasses: z.array(input(objectName)).prefault([]),
  mode: admissionMode,
  cluster,
}).superRefine((args, context) => requireDynamicAllocation(args.cluster, context));

/** Enrols every other namespace, present and future, with no grant. Without it, one that has no GpuQuota may use any GPU. */
export class GpuFence extends pulumi.ComponentResource {
  constructor(name: string, args: GpuFenceArgs, opts?: pulumi.ComponentResourceOptions) {
    const fence = parseArguments("GpuFence", name, gpuFenceArgs, args);
    super("plimsoll:index:GpuFence", name, fence, opts);

    const allowance = pulumi.output({ classes: fence.otherClasses, extendedResources: [], claimedOnly: [] });
    const namespaces = { operator: "NotIn" as const, values: ["kube-system", ...fence.except] };
    const objectName = `${name}.gpu-fence.plimsoll`;
    createAdmission(name, { objectName, namespaces, allowance, mode: fence.mode }, { parent: this });
    this.registerOutputs({});
  }
}
