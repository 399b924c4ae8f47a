import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import type { PodTemplate } from "../pod/pod";
import { createChecked } from "../core/server-check";
import { timeoutAnnotation, type SupportResources } from "./workload-objects";

/** Each attempt is a new pod, so the log of a failed attempt can still be read. */
export const RUNS_ONCE = { restartPolicy: "Never" } as const;

export function jobSpec(template: PodTemplate, seconds: pulumi.Input<number>): k8s.types.input.batch.v1.JobSpec {
  // Two attempts must never work on the same thing at once.
  return { template, backoffLimit: 2, activeDeadlineSeconds: seconds, podReplacementPolicy: "Failed" };
}

/** Pulumi waits for the Job to succeed. It is auto-named, and a change of its spec deletes it and runs a new one. */
export function createJob(
  { name, unnamed, controllerOptions }: SupportResources,
  template: PodTemplate,
  seconds: pulumi.Input<number>,
  dependsOn: pulumi.Resource[] = [],
): k8s.batch.v1.Job {
  const manifest = {
    metadata: { ...unnamed, annotations: { ...timeoutAnnotation(1, seconds), ...REPLACE_IF_FAILED } },
    spec: jobSpec(template, seconds),
  };
  const opts = pulumi.mergeOptions(controllerOptions, {
    dependsOn,
    replaceOnChanges: ["spec"],
    deleteBeforeReplace: true,
  });
  return createChecked(k8s.batch.v1.Job, name, manifest, opts);
}

/** Without this, every later `pulumi up` would find the same failed Job and not retry it. */
const REPLACE_IF_FAILED = { "pulumi.com/replaceUnready": "true" };
