import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf } from "../core/arguments/schema";
import { bytes } from "../core/arguments/values";
import { compute, checkLimits, type ComputeArgs } from "../pod/resources";

/** The total resources that a namespace may use. */
export interface QuotaArgs {
  /** The sum of all pods' requests. Defaults to 16 cores and 64Gi, or in a PrivateAiStack to 128 cores and 1Ti. */
  readonly requests?: ComputeArgs;
  /** The sum of all pods' limits. Defaults to no cap. */
  readonly limits?: ComputeArgs;
  /** The number of pods. Defaults to 100. */
  readonly pods?: pulumi.Input<number>;
  /** The sum of all volume claims. Defaults to "500Gi", or in a PrivateAiStack to "10Ti". */
  readonly storage?: pulumi.Input<string>;
}

export function quotaWith(defaults: { requests: ComputeArgs; storage: string }) {
  return objectOf<QuotaArgs>()({
    requests: compute.prefault(defaults.requests),
    limits: compute.optional(),
    pods: input(z.int().min(0)).prefault(100),
    storage: input(bytes).prefault(defaults.storage),
  }).superRefine(checkLimits);
}

export const quota = quotaWith({ requests: { cpu: "16", memory: "64Gi" }, storage: "500Gi" });

export function hardLimits({
  requests,
  limits,
  pods,
  storage,
}: z.output<typeof quota>): Record<string, pulumi.Input<string>> {
  return {
    "requests.cpu": requests.cpu,
    "requests.memory": requests.memory,
    ...(limits && { "limits.cpu": limits.cpu, "limits.memory": limits.memory }),
    "requests.storage": storage,
    pods: pulumi.output(pods).apply(String),
  };
}
