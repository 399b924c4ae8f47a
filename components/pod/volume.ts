import type { types } from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { clearInput, exactlyOneOf, input, objectOf, secretInput } from "../core/arguments/schema";
import { bytes, dataKey, image, nonEmptyText, objectName } from "../core/arguments/values";
import type { Cluster } from "../core/cluster";
import { resolveImage } from "./image";

/** Something that containers can mount. Give exactly one field. */
export interface VolumeArgs {
  /** Writable space that lasts as long as the pod. */
  readonly scratch?: ScratchVolumeArgs;
  /** File contents by name, kept in a generated ConfigMap. A change rolls the pods. */
  readonly files?: Record<string, pulumi.Input<string>>;
  /** File contents by name, kept in a generated Secret and encrypted in Pulumi's state. A change rolls the pods. */
  readonly secretFiles?: Record<string, pulumi.Input<string>>;
  /** The name of a ConfigMap that already exists. */
  readonly configMap?: pulumi.Input<string>;
  /** The name of a Secret that already exists. */
  readonly secret?: pulumi.Input<string>;
  /** A PersistentVolumeClaim that already exists. */
  readonly claim?: ClaimVolumeArgs;
  /** The contents of an OCI image. Needs Kubernetes 1.35, or 1.33 with the gate ImageVolume. */
  readonly image?: pulumi.Input<string>;
  /** A short-lived token of the pod's service account, in a file named `token`. */
  readonly serviceAccountToken?: TokenVolumeArgs;
}

/** Writable space that lasts as long as the pod. */
export interface ScratchVolumeArgs {
  /** The most that it may hold, such as "1Gi". */
  readonly size: pulumi.Input<string>;
  /** Keeps it off the node's disk, and counts it as the containers' memory. Defaults to false. */
  readonly inMemory?: boolean;
}

/** A PersistentVolumeClaim in the same namespace. */
export interface ClaimVolumeArgs {
  /** The claim's name. */
  readonly name: pulumi.Input<string>;
  /** Whether NFS serves it, which a pod in a user namespace cannot mount. Defaults to false. */
  readonly nfs?: boolean;
}

/** A token with which the pod proves its identity to another system. */
export interface TokenVolumeArgs {
  /** Who the token is for, such as "vault". */
  readonly audience: pulumi.Input<string>;
  /** How long each token lasts, at least 600. The kubelet renews it. Defaults to 3600. */
  readonly expirationSeconds?: pulumi.Input<number>;
}

export const claimVolume = objectOf<ClaimVolumeArgs>()({ name: input(objectName), nfs: z.boolean().optional() });

const volumeShape = {
  scratch: objectOf<ScratchVolumeArgs>()({ size: input(bytes), inMemory: z.boolean().optional() }).optional(),
  files: z.record(dataKey, clearInput(z.string(), "move the file to a volume of secretFiles")).optional(),
  secretFiles: z.record(dataKey, secretInput(z.string())).optional(),
  configMap: input(objectName).optional(),
  secret: input(objectName).optional(),
  claim: claimVolume.optional(),
  image: input(image).optional(),
  serviceAccountToken: objectOf<TokenVolumeArgs>()({
    audience: input(nonEmptyText),
    expirationSeconds: input(
      z
        .int()
        .min(600)
        .max(2 ** 31 - 1),
    ).prefault(3600),
  }).optional(),
};

export const volume = objectOf<VolumeArgs>()(volumeShape).superRefine(
  exactlyOneOf(...(Object.keys(volumeShape) as (keyof VolumeArgs)[])),
);

/** A volume that one container mounts once. */
export interface MountedVolume {
  readonly volume: string;
  readonly path: string;
  readonly source: VolumeArgs;
}

/** Splits the list into the container's `mounts` and the pod's `volumes`. */
export function mountAll(mounted: readonly MountedVolume[]) {
  return {
    mounts: mounted.map(({ volume: name, path }) => ({ volume: name, path })),
    volumes: Object.fromEntries(mounted.map(({ volume: name, source }) => [name, source])),
  };
}

/** The pod's group owns its volumes, so every container can read these and nobody else can. */
export const GROUP_READABLE = 0o440;

/** `generated` names the ConfigMap or Secret that was made for the volume's `files` or `secretFiles`. */
export function buildVolume(
  name: string,
  source: VolumeArgs,
  generated: pulumi.Input<string> | undefined,
  cluster: Cluster,
): types.input.core.v1.Volume {
  const { scratch, claim, serviceAccountToken } = source;
  if (scratch) return { name, emptyDir: { sizeLimit: scratch.size, medium: scratch.inMemory ? "Memory" : undefined } };
  if (claim) return { name, persistentVolumeClaim: { claimName: claim.name } };
  if (serviceAccountToken) {
    const sources = [{ serviceAccountToken: { ...serviceAccountToken, path: "token" } }];
    return { name, projected: { sources, defaultMode: GROUP_READABLE } };
  }
  if (source.image !== undefined) {
    return { name, image: { reference: resolveImage(cluster, source.image) } };
  }
  if (source.secretFiles || source.secret !== undefined) {
    return { name, secret: { secretName: source.secret ?? generated, defaultMode: GROUP_READABLE } };
  }
  return { name, configMap: { name: source.configMap ?? generated } };
}
