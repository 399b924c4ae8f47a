import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { parseArguments } from "../core/arguments/parse";
import { input, objectOf } from "../core/arguments/schema";
import { dnsLabel, objectName } from "../core/arguments/values";
import { cluster, type ClusterArgs } from "../core/cluster";
import { commonMetadataShape, withCommonMetadata, type CommonMetadataArgs } from "../core/common-metadata";
import { admissionMode, type AdmissionMode } from "./admission-mode";
import { createGpuPolicy } from "./admission-policy";
import { requireDynamicAllocation } from "../pod/gpu/cluster-requirements";

export interface GpuFenceArgs extends CommonMetadataArgs {
  /** The namespaces that are exempt, besides kube-system. List each GpuQuota's `namespace`, and the GPU driver's. */
  readonly except: pulumi.Input<pulumi.Input<string>[]>;
  /** Classes of other devices, such as network cards, that every namespace may claim. Defaults to none. */
  readonly otherClasses?: pulumi.Input<pulumi.Input<string>[]>;
  /** Whether a request for a GPU is refused or only recorded. Defaults to enforce. */
  readonly mode?: pulumi.Input<AdmissionMode>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

const gpuFenceArgs = objectOf<GpuFenceArgs>()({
  except: input(z.array(input(dnsLabel))),
  otherClasses: input(z.array(input(objectName))).prefault([]),
  mode: admissionMode,
  ...commonMetadataShape,
  cluster,
}).superRefine((args, context) => requireDynamicAllocation(args.cluster, context));

/** Refuses GPUs to every namespace that is not exempt, including later ones. Without it, a namespace with no GpuQuota may use any GPU. */
export class GpuFence extends pulumi.ComponentResource {
  /** The name of the admission policy and its binding. A resource that uses it is created once the policy is in force. */
  readonly name: pulumi.Output<string>;
  /** The ValidatingAdmissionPolicy that refuses GPUs which are not granted. */
  readonly validatingAdmissionPolicy: k8s.admissionregistration.v1.ValidatingAdmissionPolicy;

  constructor(name: string, args: GpuFenceArgs, opts?: pulumi.ComponentResourceOptions) {
    const fence = parseArguments("GpuFence", name, gpuFenceArgs, args);
    super("plimsoll:index:GpuFence", name, fence, withCommonMetadata(fence, opts));

    const allowance = pulumi.output({ classes: fence.otherClasses, extendedResources: [], claimedOnly: [] });
    const exempt = pulumi.output(fence.except).apply((names) => ["kube-system", ...names]);
    const namespaces = { operator: "NotIn" as const, values: exempt };
    const objectName = `${name}.gpu-fence.plimsoll`;
    const { policy, onceInForce } = createGpuPolicy(
      name,
      { objectName, namespaces, allowance, mode: fence.mode },
      { parent: this },
    );

    this.name = onceInForce(objectName);
    this.validatingAdmissionPolicy = policy;
    this.registerOutputs({ name: this.name });
  }
}
