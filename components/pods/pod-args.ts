import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf, type Path } from "../arguments/schema";
import {
  dnsLabel,
  extraAnnotations,
  extraLabels,
  labels,
  labelValue,
  nonEmptyText,
  objectName,
  qualifiedName,
} from "../arguments/values";
import { cluster, type ClusterArgs } from "../cluster";
import { gpus, type GpusArgs } from "../gpu/request";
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
import { volume, type VolumeArgs } from "./volume";

/** What a component that runs the user's own containers takes, whichever controller runs them. */
export interface PodArgs {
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
  /** Labels that a node must have. Defaults to none. */
  readonly nodeSelector?: Record<string, pulumi.Input<string>>;
  /** Node taints that do not keep the pods away. Defaults to none. */
  readonly tolerations?: TolerationArgs[];
  /** The name of a PriorityClass. Defaults to the cluster's default. */
  readonly priorityClassName?: pulumi.Input<string>;
  /** Seconds between the request to stop and the kill. Defaults to 30. */
  readonly terminationGracePeriodSeconds?: pulumi.Input<number>;
  /** Further labels for the pods and every object around them. They never enter a selector. Defaults to none. */
  readonly labels?: Record<string, pulumi.Input<string>>;
  /** Annotations for the pods. Defaults to none. */
  readonly podAnnotations?: Record<string, pulumi.Input<string>>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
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

/** The "nonroot" user of distroless images. */
const NON_ROOT = 65532;

/** Spread this into a component's schema, and refine that with `checkPod`. */
export const podShape = {
  container,
  sidecars: z.array(sidecar).prefault([]),
  initContainers: z.array(initContainer).prefault([]),
  volumes: z.record(dnsLabel, volume).prefault({}),
  gpus: gpus.optional(),
  runAsUser: userId.prefault(NON_ROOT),
  runAsGroup: userId.prefault(NON_ROOT),
  hostUsersReason: input(nonEmptyText).optional(),
  automountServiceAccountToken: input(z.boolean()).prefault(false),
  imagePullSecrets: z.array(input(objectName)).optional(),
  nodeSelector: labels.optional(),
  tolerations: z.array(toleration).optional(),
  priorityClassName: input(objectName).optional(),
  terminationGracePeriodSeconds: input(z.int().min(0)).prefault(30),
  labels: extraLabels,
  podAnnotations: extraAnnotations,
  cluster,
};

export type Pod = Omit<z.output<z.ZodObject<typeof podShape>>, "container" | "sidecars"> & {
  readonly container: Container;
  readonly sidecars: (Container & { readonly name: string })[];
  /** Gives the pod a certificate from this trust domain. A component that offers it adds it to its own schema. */
  readonly trustDomain?: pulumi.Input<string>;
};

export const APP_CONTAINER = "app";

/** A container of any kind, with its name and its place among the arguments. */
export interface PlacedContainer {
  readonly name: string;
  readonly path: Path;
  readonly container: CommonContainer & Partial<Container>;
}

export function containersOf(pod: Pod): PlacedContainer[] {
  const listed = (list: "sidecars" | "initContainers") =>
    pod[list].map((item, index) => ({ name: item.name, path: [list, index], container: item }));
  return [
    { name: APP_CONTAINER, path: ["container"], container: pod.container },
    ...listed("sidecars"),
    ...listed("initContainers"),
  ];
}

export function portsOf(pod: Pod): Port[] {
  return containersOf(pod).flatMap((placed) => placed.container.ports ?? []);
}
