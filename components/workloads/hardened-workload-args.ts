import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, known, objectOf, refuse } from "../core/arguments/schema";
import { dnsLabel, extraAnnotationsInput } from "../core/arguments/values";
import { commonMetadataShape, type CommonMetadataArgs } from "../core/common-metadata";
import { requireGangScheduling } from "../pod/gpu/cluster-requirements";
import { call, caller, mutualTls, type CallArgs, type CallerArgs, type MutualTlsArgs } from "../pod/sidecar/args";
import { allowFrom, allowTo, type AllowFromArgs, type AllowToArgs } from "../pod/network-args";
import { trustDomainName } from "../pod/identity";
import { podArgsShape, portsOf, type PodArgs } from "../pod/pod-args";
import { checkPod } from "../pod/pod-checks";
import { checkMutualTls } from "./mutual-tls-checks";

/** How new pods take over from old ones. */
export const Rollout = {
  /** New pods become ready before old ones stop. */
  Rolling: "rolling",
  /** Old pods stop first, for a volume or a device that two pods cannot hold at once. */
  Recreate: "recreate",
} as const;
export type Rollout = (typeof Rollout)[keyof typeof Rollout];

export interface HardenedWorkloadArgs extends PodArgs, CommonMetadataArgs {
  /** The name of the Deployment, its Service and its ServiceAccount. Defaults to the resource's name. */
  readonly name?: string;
  /** Where it runs. Give a RegulatedNamespace's `name`, so that the pods start after its policies exist. */
  readonly namespace: pulumi.Input<string>;
  /** A fixed number of pods. Defaults to 2, unless there is `autoscaling`. */
  readonly replicas?: pulumi.Input<number>;
  /** Lets CPU use decide the number of pods, instead of `replicas`. Defaults to off. */
  readonly autoscaling?: AutoscalingArgs;
  /** How many pods a node drain may evict at once, at least 1. Pods that share GPUs may all go at once. Defaults to 1. */
  readonly maxUnavailable?: pulumi.Input<number>;
  /** How new pods take over from old ones. Defaults to rolling, or to recreate for a `gang`. */
  readonly rollout?: Rollout;
  /** Makes the scheduler place the pods together or not at all. Defaults to one at a time. */
  readonly gang?: GangArgs;
  /** Who may connect to the pods. Defaults to nobody. */
  readonly allowFrom?: AllowFromArgs[];
  /** What the pods may connect to besides DNS. Defaults to nothing. */
  readonly allowTo?: AllowToArgs[];
  /** The `domain` of a TrustDomain, which gives every container a rotating certificate as files. Defaults to none. */
  readonly trustDomain?: pulumi.Input<string>;
  /** Who may call it over mutual TLS. Every TCP port that `allowFrom` does not name is then served by a sidecar, and the application listens for it on 127.0.0.1. Defaults to no such ports. */
  readonly callers?: CallerArgs[];
  /** The workloads that it calls over mutual TLS, each through a port of the sidecar on 127.0.0.1. Defaults to none. */
  readonly calls?: CallArgs[];
  /** The image and resources of the sidecar for `callers` and `calls`. Defaults to the official nginx image, and small requests. */
  readonly mutualTls?: MutualTlsArgs;
  /** Annotations for the ServiceAccount, such as a cloud's workload identity. Defaults to none. */
  readonly serviceAccountAnnotations?: pulumi.Input<Record<string, pulumi.Input<string>>>;
}

/** The bounds and the target of an autoscaler. */
export interface AutoscalingArgs {
  /** The fewest pods. Defaults to 2. */
  readonly minReplicas?: pulumi.Input<number>;
  /** The most pods. */
  readonly maxReplicas: pulumi.Input<number>;
  /** The CPU use to hold the application at, as a percentage of its request. Sidecars do not count. Defaults to 70. */
  readonly cpuPercent?: pulumi.Input<number>;
}

/** How many of a workload's pods must fit before any is placed. */
export interface GangArgs {
  /** Defaults to `replicas`, or to the autoscaler's `minReplicas`. */
  readonly minCount?: pulumi.Input<number>;
}

export const DEFAULT_REPLICAS = 2;

const autoscaling = objectOf<AutoscalingArgs>()({
  minReplicas: input(z.int().min(1)).prefault(DEFAULT_REPLICAS),
  maxReplicas: input(z.int().min(1)),
  cpuPercent: input(z.int().min(1)).prefault(70),
}).superRefine(({ minReplicas, maxReplicas }, context) => {
  if ((known(maxReplicas) ?? Infinity) < (known(minReplicas) ?? 0)) {
    refuse(
      context,
      "conflict",
      ["maxReplicas"],
      `must not be below minReplicas, which defaults to ${DEFAULT_REPLICAS}`,
      ["minReplicas"],
    );
  }
});

const workloadFields = objectOf<HardenedWorkloadArgs>()({
  name: dnsLabel.optional(),
  namespace: input(dnsLabel),
  ...podArgsShape,
  ...commonMetadataShape,
  replicas: input(z.int().min(0)).optional(),
  autoscaling: autoscaling.optional(),
  maxUnavailable: input(
    z.int().min(1, "must be at least 1, or no node that runs one of the pods could be drained"),
  ).prefault(1),
  rollout: z.enum(Rollout).optional(),
  gang: objectOf<GangArgs>()({ minCount: input(z.int().min(1)).optional() }).optional(),
  allowFrom: z.array(allowFrom).prefault([]),
  allowTo: z.array(allowTo).prefault([]),
  trustDomain: input(trustDomainName).optional(),
  callers: z.array(caller).optional(),
  calls: z.array(call).optional(),
  mutualTls: mutualTls.optional(),
  serviceAccountAnnotations: extraAnnotationsInput,
});

export type Workload = z.output<typeof workloadFields>;

export function minReplicasOf({ autoscaling, replicas }: Workload): pulumi.Input<number> {
  return autoscaling?.minReplicas ?? replicas ?? DEFAULT_REPLICAS;
}

function checkGang(workload: Workload, context: z.RefinementCtx): void {
  if (!workload.gang) return;
  requireGangScheduling(workload.cluster, context, ["gang"]);
  if (workload.rollout === Rollout.Rolling) {
    refuse(
      context,
      "conflict",
      ["rollout"],
      'must be "recreate" with gang, since the first new pod could wait for ever for the rest',
    );
  }
  const pods = known(minReplicasOf(workload));
  if (pods && pods < (known(workload.gang.minCount) ?? 0)) {
    refuse(
      context,
      "conflict",
      ["gang", "minCount"],
      `must be at most ${pods}, the number of pods, or none would ever be placed`,
    );
  }
}

export const hardenedWorkloadArgs = workloadFields
  .superRefine(checkPod)
  .superRefine(checkGang)
  .superRefine(checkMutualTls)
  .superRefine((args, context) => {
    if (args.replicas !== undefined && args.autoscaling) {
      refuse(
        context,
        "conflict",
        ["replicas"],
        "cannot be set with autoscaling, which decides it: use autoscaling.minReplicas",
      );
    }

    const portNames = portsOf(args).map(({ name }) => name);
    if (portNames.length === 0 && args.allowFrom.length > 0) {
      // A NetworkPolicy rule that lists no port opens all of them.
      refuse(
        context,
        "conflict",
        ["allowFrom"],
        "has nothing to open: list what the workload serves in container.ports",
      );
      return;
    }
    args.allowFrom.forEach(({ ports }, rule) => {
      ports?.forEach((port, index) => {
        if (portNames.includes(port)) return;
        refuse(
          context,
          "unknown-reference",
          ["allowFrom", rule, "ports", index],
          `must name one of the workload's ports: ${portNames.join(", ")}`,
        );
      });
    });
  });
