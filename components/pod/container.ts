import type { types } from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import type { Cluster } from "../core/cluster";
import { hasFeature } from "../core/cluster-features";
import { unlessEmpty } from "../../lib/util/collections";
import { ResizeRestart, type CommonContainer, type Container } from "./container-args";
import { buildEnv } from "./env";
import { resolveImage } from "./image";
import { buildProbe } from "./probe";

type ContainerSpec = types.input.core.v1.Container;

/** What a container has to know about its pod. */
export interface ContainerContext {
  readonly cluster: Cluster;
  /** The Secret that holds every container's `secretEnv`. */
  readonly envSecret: pulumi.Input<string> | undefined;
  /** True for a pod whose containers are never restarted, as in some Jobs. */
  readonly neverRestarts: boolean;
  /** What every container of the pod mounts. */
  readonly podMounts: readonly types.input.core.v1.VolumeMount[];
  /** The pod's resource claims that this container uses. */
  readonly claims?: types.input.core.v1.ResourceClaim[];
}

/** A container that passes Pod Security `restricted`, and also has a read-only root filesystem. */
export function buildContainer(name: string, container: CommonContainer, context: ContainerContext): ContainerSpec {
  const { resources, devices, mounts } = container;
  const deviceCounts = Object.fromEntries(
    Object.entries(devices).map(([device, count]) => [device, pulumi.output(count).apply(String)]),
  );
  return {
    name,
    image: resolveImage(context.cluster, container.image),
    command: container.command,
    args: container.args,
    env: buildEnv(name, container, context.envSecret),
    resources: {
      requests: { ...resources.requests, ...deviceCounts },
      limits: { ...resources.limits, ...deviceCounts },
      claims: context.claims,
    },
    volumeMounts: [
      ...(needsTmpVolume(container) ? [{ name: tmpVolumeName(name), mountPath: "/tmp" }] : []),
      ...mounts.map(({ volume, path, subPath, readOnly }) => ({ name: volume, mountPath: path, subPath, readOnly })),
      ...context.podMounts,
    ],
    securityContext: {
      allowPrivilegeEscalation: false,
      capabilities: { drop: ["ALL"] },
      readOnlyRootFilesystem: !container.hasWritableRoot,
      runAsUser: container.runAsUser,
    },
  };
}

/** An application or a sidecar: these also have ports, probes and a resize policy. */
export function buildLongRunningContainer(
  name: string,
  container: Container,
  context: ContainerContext,
): ContainerSpec {
  const { ports, startupProbe, readinessProbe, livenessProbe, stopDelaySeconds } = container;
  return {
    ...buildContainer(name, container, context),
    ports: unlessEmpty(ports.map((port) => ({ name: port.name, containerPort: port.port, protocol: port.protocol }))),
    startupProbe: startupProbe && buildProbe(startupProbe),
    readinessProbe: readinessProbe && buildProbe(readinessProbe),
    livenessProbe: livenessProbe && buildProbe(livenessProbe),
    resizePolicy: buildResizePolicy(container, context),
    ...(stopDelaySeconds !== undefined && { lifecycle: { preStop: { sleep: { seconds: stopDelaySeconds } } } }),
  };
}

export function buildResizePolicy(
  { resizePolicy }: Pick<Container, "resizePolicy">,
  { cluster, neverRestarts }: Pick<ContainerContext, "cluster" | "neverRestarts">,
): ContainerSpec["resizePolicy"] {
  if (!hasFeature(cluster, "InPlacePodVerticalScaling")) return undefined;
  const memoryDefault = neverRestarts ? ResizeRestart.NotRequired : ResizeRestart.RestartContainer;
  return [
    { resourceName: "cpu", restartPolicy: resizePolicy?.cpu ?? ResizeRestart.NotRequired },
    { resourceName: "memory", restartPolicy: resizePolicy?.memory ?? memoryDefault },
  ];
}

/** Each container gets a writable /tmp, because its root filesystem is read-only. */
export function needsTmpVolume({ mounts }: CommonContainer): boolean {
  return !mounts.some(({ path }) => path === "/tmp");
}

export function tmpVolumeName(containerName: string): string {
  return `tmp-${containerName}`;
}
