import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, type Path } from "../core/arguments/schema";
import { dnsLabel, extraAnnotationsInput, extraLabelsInput, nonEmptyText, objectName } from "../core/arguments/values";
import { cluster, type ClusterArgs } from "../core/cluster";
import { gpus, type GpusArgs } from "./gpu/request";
import {
  container,
  initContainer,
  sidecar,
  userId,
  type CommonContainer,
  type Container,
  type ContainerArgs,
  type InitContainerArgs,
  type Port,
  type SidecarArgs,
} from "./container-args";
import { placementShape, type PlacementArgs } from "./placement";
import { volume, type VolumeArgs } from "./volume";

/** What a component that runs the user's own containers takes, whichever controller runs them. */
export interface PodArgs extends PlacementArgs {
  /** The application. Its container is named "app". */
  readonly container: ContainerArgs;
  /** Native sidecars, started in this order before anything else. Defaults to none. */
  readonly sidecars?: SidecarArgs[];
  /** Containers that run to completion in this order, after the sidecars have started. Defaults to none. */
  readonly initContainers?: InitContainerArgs[];
  /** What the containers can mount, by name. Defaults to none. */
  readonly volumes?: Record<string, VolumeArgs>;
  /** GPUs for the application's container. Defaults to none. */
  readonly gpus?: GpusArgs;
  /** The user id of every process; never 0, and at most 65535 in a user namespace. Defaults to 65532. */
  readonly runAsUser?: pulumi.Input<number>;
  /** The group id of every process and of the volumes; never 0, and at most 65535 in a user namespace. Defaults to 65532. */
  readonly runAsGroup?: pulumi.Input<number>;
  /** Why the pods must share the host's user namespace. Defaults to none: they get their own wherever that can work. */
  readonly hostUsersReason?: pulumi.Input<string>;
  /** Mounts a token for the Kubernetes API in every container. Defaults to false. */
  readonly automountServiceAccountToken?: pulumi.Input<boolean>;
  /** Names of Secrets that hold registry credentials. Defaults to none. */
  readonly imagePullSecrets?: pulumi.Input<string>[];
  /** Seconds between the request to stop and the kill. Defaults to 30. */
  readonly terminationGracePeriodSeconds?: pulumi.Input<number>;
  /** Further labels for the pods, their controller and its supporting objects. They never enter a selector. Defaults to none. */
  readonly labels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Annotations for the pods. Defaults to none. */
  readonly podAnnotations?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

/** The "nonroot" user of distroless images. */
const NON_ROOT = 65532;

export const imagePullSecrets = z.array(input(objectName)).optional();

/** Spread this into a component's schema, and refine that with `checkPod`. */
export const podArgsShape = {
  container,
  sidecars: z.array(sidecar).prefault([]),
  initContainers: z.array(initContainer).prefault([]),
  volumes: z.record(dnsLabel, volume).prefault({}),
  gpus: gpus.optional(),
  runAsUser: userId.prefault(NON_ROOT),
  runAsGroup: userId.prefault(NON_ROOT),
  hostUsersReason: input(nonEmptyText).optional(),
  automountServiceAccountToken: input(z.boolean()).prefault(false),
  imagePullSecrets,
  ...placementShape,
  terminationGracePeriodSeconds: input(z.int().min(0)).prefault(30),
  labels: extraLabelsInput,
  podAnnotations: extraAnnotationsInput,
  cluster,
};

export type Pod = Omit<z.output<z.ZodObject<typeof podArgsShape>>, "container" | "sidecars"> & {
  readonly container: Container;
  readonly sidecars: (Container & { readonly name: string })[];
  /** Gives the pod a certificate from this trust domain. A component that offers it adds it to its own schema. */
  readonly trustDomain?: pulumi.Input<string>;
};

export const APP_CONTAINER = "app";

/** A container of any kind, with its name and the path of its arguments. */
export interface NamedContainer {
  readonly name: string;
  readonly path: Path;
  readonly container: CommonContainer & Partial<Container>;
}

export function containersOf(pod: Pod): NamedContainer[] {
  const listed = (list: "sidecars" | "initContainers") =>
    pod[list].map((item, index) => ({ name: item.name, path: [list, index], container: item }));
  return [
    { name: APP_CONTAINER, path: ["container"], container: pod.container },
    ...listed("sidecars"),
    ...listed("initContainers"),
  ];
}

export function portsOf(pod: Pod): Port[] {
  return containersOf(pod).flatMap((named) => named.container.ports ?? []);
}
