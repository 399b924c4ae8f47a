import type * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import { parseQuantity } from "../../lib/kubernetes/quantity";
import { input, known, objectOf, refuse } from "../core/arguments/schema";
import { bytes, cpu } from "../core/arguments/values";

/** An amount of CPU and memory. */
export interface ComputeArgs {
  /** Cores, such as "2" or "500m". */
  readonly cpu: pulumi.Input<string>;
  /** A size, such as "512Mi" or "4Gi". */
  readonly memory: pulumi.Input<string>;
}

/** What a container is guaranteed, and the most that it may use. */
export interface ResourcesArgs {
  /** What the scheduler reserves. */
  readonly requests: ComputeArgs;
  /** The most that the container may use. Defaults to the requests. */
  readonly limits?: ComputeArgs;
}

export const compute = objectOf<ComputeArgs>()({ cpu: input(cpu), memory: input(bytes) });

export function checkLimits({ requests, limits }: ResourcesArgs, context: z.RefinementCtx): void {
  for (const resource of ["cpu", "memory"] as const) {
    const [request, limit] = [requests, limits].map((amounts) => parseQuantity(known(amounts?.[resource]) ?? ""));
    if (request !== undefined && limit !== undefined && limit < request) {
      refuse(context, "conflict", ["limits", resource], "must not be below the request", ["requests", resource]);
    }
  }
}

// Limits are always set: a namespace's default limit could be below the request, and then no pod is admitted.
export const resources = objectOf<ResourcesArgs>()({ requests: compute, limits: compute.optional() })
  .superRefine(checkLimits)
  .transform(({ requests, limits }) => ({ requests, limits: limits ?? requests }));
