import type { types } from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf } from "../core/arguments/schema";
import { labelsInput, labelValue, objectName, qualifiedName } from "../core/arguments/values";

/** Which nodes a component's pods run on, and at what priority. */
export interface PlacementArgs {
  /** Labels that a node must have. Defaults to none. */
  readonly nodeSelector?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Node taints that do not keep the pods away. Defaults to none. */
  readonly tolerations?: TolerationArgs[];
  /** The name of a PriorityClass. Defaults to the cluster's default. */
  readonly priorityClassName?: pulumi.Input<string>;
}

/** What a taint does to pods that do not tolerate it. */
export const TaintEffect = {
  NoSchedule: "NoSchedule",
  PreferNoSchedule: "PreferNoSchedule",
  NoExecute: "NoExecute",
} as const;
export type TaintEffect = (typeof TaintEffect)[keyof typeof TaintEffect];

/** A node taint that pods tolerate. */
export interface TolerationArgs {
  /** The taint's key. */
  readonly key: pulumi.Input<string>;
  /** The taint's value. Defaults to any. */
  readonly value?: pulumi.Input<string>;
  /** The taint's effect. Defaults to any. */
  readonly effect?: pulumi.Input<TaintEffect>;
}

const toleration = objectOf<TolerationArgs>()({
  key: input(qualifiedName),
  value: input(labelValue).optional(),
  effect: input(z.enum(TaintEffect)).optional(),
});

/** Spread this into the schema of a component that runs pods. */
export const placementShape = {
  nodeSelector: labelsInput.optional(),
  tolerations: z.array(toleration).optional(),
  priorityClassName: input(objectName).optional(),
};

/** Picks the placement out of a component's arguments, to pass to a workload that it creates. */
export function placementOf({ nodeSelector, tolerations, priorityClassName }: PlacementArgs): PlacementArgs {
  return { nodeSelector, tolerations, priorityClassName };
}

/** The placement as fields of a pod's spec. */
export function buildPlacement({ nodeSelector, tolerations, priorityClassName }: PlacementArgs) {
  return {
    nodeSelector,
    tolerations: tolerations?.map((taint) => ({ ...taint, operator: taint.value === undefined ? "Exists" : "Equal" })),
    priorityClassName,
  } satisfies Partial<types.input.core.v1.PodSpec>;
}
