import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import type { MapInput } from "../core/maps";
import { createGpuClaim, type GpuClaim } from "./gpu/request";
import { envSecretKey } from "./env";
import { containersOf, type Pod } from "./pod-args";

/** The names of the objects that hold what a pod's arguments gave inline. */
export interface PodData {
  readonly envSecret?: pulumi.Input<string>;
  readonly byVolume: ReadonlyMap<string, pulumi.Input<string>>;
  readonly gpuClaim?: GpuClaim;
}

interface UnnamedMetadata {
  readonly namespace: pulumi.Input<string>;
  readonly labels: MapInput | undefined;
}

/** The objects are immutable and auto-named, so a change creates a new one, rolls the pods and then deletes the old one. */
export function createPodData(
  name: string,
  pod: Pod,
  metadata: UnnamedMetadata,
  opts: pulumi.CustomResourceOptions,
): PodData {
  // The provider's enableConfigMapMutable and enableSecretMutable would otherwise turn a change into an update.
  const renamed = { ...opts, replaceOnChanges: ["data", "stringData"] };
  const secret = (childName: string, stringData: Record<string, pulumi.Input<string>>) =>
    new k8s.core.v1.Secret(childName, { metadata, immutable: true, stringData }, renamed).metadata.name;
  const configMap = (childName: string, data: Record<string, pulumi.Input<string>>) =>
    new k8s.core.v1.ConfigMap(childName, { metadata, immutable: true, data }, renamed).metadata.name;

  const byVolume = new Map<string, pulumi.Input<string>>();
  for (const [volume, { files, secretFiles }] of Object.entries(pod.volumes)) {
    // Neither name can contain a dot, so two components cannot produce the same child name.
    if (files) byVolume.set(volume, configMap(`${name}.${volume}`, files));
    if (secretFiles) byVolume.set(volume, secret(`${name}.${volume}`, secretFiles));
  }

  const variables = containersOf(pod).flatMap((named) =>
    Object.entries(named.container.secretEnv).map(
      ([variable, value]) => [envSecretKey(named.name, variable), value] as const,
    ),
  );
  return {
    byVolume,
    gpuClaim: pod.gpus && createGpuClaim(name, pod.gpus, metadata, opts),
    envSecret: variables.length > 0 ? secret(`${name}-env`, Object.fromEntries(variables)) : undefined,
  };
}
