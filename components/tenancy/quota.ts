import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf } from "../arguments/schema";
import { bytes } from "../arguments/values";
import { compute, limitsCoverRequests, type ComputeArgs } from "../resources";

/** The most that everything in a namespace may take together. */
export interface QuotaArgs {
  /** The sum of all pods' requests. Defaults to 16 cores and 64Gi. */
  readonly requests?: ComputeArgs;
  /** The sum of all pods' limits. Defaults to no cap. */
  readonly limits?: ComputeArgs;
  /** The number of pods. Defaults to 100. */
  readonly pods?: pulumi.Input<number>;
  /** The sum of all volume claims. Defaults to "500Gi". */
  readonly storage?: pulumi.Input<string>;
}

export function quotaWith(defaults: { requests: ComputeArgs; storage: string }) {
  return objectOf<QuotaArgs>()({
    requests: compute.prefault(defaults.requests),
    limits: compute.optional(),
    pods: input(z.int().min(0)).prefault(100),
    storage: input(bytes).prefault(defaults.storage),
  }).superRefine(limitsCoverRequests);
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
