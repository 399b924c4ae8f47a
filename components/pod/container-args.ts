import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { expansionOrderOf } from "../../lib/kubernetes/env-references";
import { isPortName, isQualifiedName } from "../../lib/kubernetes/names";
import { sortedEntries } from "../../lib/util/collections";
import { clearInput, fault, input, known, objectOf, refuse, secretInput } from "../core/arguments/schema";
import { dataKey, dnsLabel, image, objectName, port, text } from "../core/arguments/values";
import { Protocol } from "./network-args";
import { resources, type ResourcesArgs } from "./resources";
import { probe, type ProbeArgs } from "./probe";

/** What every kind of container takes. */
export interface CommonContainerArgs {
  /** The image. It gets its digest from `plimsoll.lock.json`, and is pulled through the cluster's mirror, where those exist. */
  readonly image: pulumi.Input<string>;
  /** Replaces the image's entry point. Defaults to the image's own. */
  readonly command?: pulumi.Input<string>[];
  /** Arguments to the entry point. Defaults to the image's own. */
  readonly args?: pulumi.Input<string>[];
  /** CPU and memory. */
  readonly resources: ResourcesArgs;
  /** Devices from a device plugin, by resource name and count, such as `nvidia.com/gpu: 1`. Defaults to none. */
  readonly devices?: Record<string, pulumi.Input<number>>;
  /** Environment variables, readable by anyone who can read the pod. A value can name another variable as `$(NAME)`. Defaults to none. */
  readonly env?: Record<string, pulumi.Input<string>>;
  /** Environment variables whose values are kept in a generated Secret, and encrypted in Pulumi's state. Defaults to none. */
  readonly secretEnv?: Record<string, pulumi.Input<string>>;
  /** Environment variables read from Secrets that already exist. Defaults to none. */
  readonly envFromSecrets?: Record<string, SecretKeyArgs>;
  /** Where the pod's volumes appear. Defaults to none but a private, writable /tmp. */
  readonly mounts?: MountArgs[];
  /** The user id of the process. Defaults to the pod's. */
  readonly runAsUser?: pulumi.Input<number>;
}

/** A container that runs for as long as its pod. */
export interface ContainerArgs extends CommonContainerArgs {
  /** The ports that it serves. Defaults to none. */
  readonly ports?: PortArgs[];
  /** Holds back the other probes, and the containers after a sidecar, until it passes. Defaults to none. */
  readonly startupProbe?: ProbeArgs;
  /** Keeps traffic away while it fails. For the application, defaults to a connection to its first port, if that is TCP. */
  readonly readinessProbe?: ProbeArgs;
  /** Restarts the container when it fails. Defaults to none. */
  readonly livenessProbe?: ProbeArgs;
  /** How a running container takes a change of resources. Defaults to CPU live, and memory by restart. */
  readonly resizePolicy?: ResizePolicyArgs;
}

/** A native sidecar: it starts before the application and stops after it. */
export interface SidecarArgs extends ContainerArgs {
  /** A name that no other container in the pod has. */
  readonly name: string;
}

/** A container that runs to completion before the application starts. */
export interface InitContainerArgs extends CommonContainerArgs {
  /** A name that no other container in the pod has. */
  readonly name: string;
}

/** A port that a container serves. */
export interface PortArgs {
  /** A name that no other port in the pod has, such as "http". */
  readonly name: string;
  /** The port's number, in the container and on the Service. */
  readonly port: pulumi.Input<number>;
  /** Defaults to TCP. */
  readonly protocol?: Protocol;
}

/** One key of a Secret in the same namespace. */
export interface SecretKeyArgs {
  /** The Secret's name. */
  readonly secret: pulumi.Input<string>;
  /** The key within it. */
  readonly key: pulumi.Input<string>;
}

/** Where a container sees a volume. */
export interface MountArgs {
  /** A key of the pod's `volumes`. */
  readonly volume: string;
  /** An absolute path in the container. */
  readonly path: string;
  /** Mounts only this part of the volume, which then receives no updates. Defaults to all of it. */
  readonly subPath?: pulumi.Input<string>;
  /** Forbids writing to a scratch volume or a claim; other volumes are never writable. Defaults to false, as in Kubernetes. */
  readonly readOnly?: pulumi.Input<boolean>;
}

/** Whether a container must restart to take a new amount of a resource. */
export const ResizeRestart = { NotRequired: "NotRequired", RestartContainer: "RestartContainer" } as const;
export type ResizeRestart = (typeof ResizeRestart)[keyof typeof ResizeRestart];

/** How a running container takes a change of each resource. */
export interface ResizePolicyArgs {
  /** Defaults to NotRequired. */
  readonly cpu?: pulumi.Input<ResizeRestart>;
  /** Defaults to RestartContainer, since most runtimes size their heap only at start. */
  readonly memory?: pulumi.Input<ResizeRestart>;
}

export const userId = input(
  z
    .int()
    .min(1)
    .max(2 ** 31 - 1),
);

export const variableName = text((name) => /^[A-Za-z_][\w.-]*$/.test(name), 'a variable name such as "LOG_LEVEL"');
const deviceName = text(
  (name) => name.includes("/") && isQualifiedName(name),
  'a device resource such as "nvidia.com/gpu"',
);
// The limit leaves room for the prefix of the container's /tmp volume.
const containerName = dnsLabel.refine(
  (name) => name.length <= 59,
  fault("out-of-range", "must be at most 59 characters long"),
);

const mount = objectOf<MountArgs>()({
  volume: z.string(),
  path: text((path) => /^(?:\/[^/]+)+$/.test(path), 'an absolute path with no "/" at its end, such as "/etc/app"'),
  subPath: input(
    text((path) => /^[^/]/.test(path) && !path.split("/").includes(".."), "a relative path inside the volume"),
  ).optional(),
  readOnly: input(z.boolean()).optional(),
});

const portArgs = objectOf<PortArgs>()({
  name: text(isPortName, 'at most 15 lower-case letters, digits and inner hyphens, such as "http"'),
  port: input(port),
  protocol: z.enum(Protocol).prefault(Protocol.Tcp),
});

export const secretKey = objectOf<SecretKeyArgs>()({ secret: input(objectName), key: input(dataKey) });

const USE_SECRET_ENV = "put the secret in secretEnv, and refer to it as $(NAME) where it is part of a longer value";

function checkEnvReferences(env: Readonly<Record<string, pulumi.Input<string>>>, context: z.RefinementCtx): void {
  const { cycle } = expansionOrderOf(new Map(sortedEntries(env).map(([name, value]) => [name, known(value)])));
  if (!cycle) return;
  refuse(
    context,
    "conflict",
    [],
    `has a circular reference, ${cycle.join(" -> ")}, which Kubernetes would leave unexpanded: remove it, or write ` +
      "$$(NAME) for the text itself. A value cannot refer to the image's own variables",
  );
}

export const commonContainerShape = {
  image: input(image),
  command: z.array(clearInput(z.string(), USE_SECRET_ENV)).min(1).optional(),
  args: z.array(clearInput(z.string(), USE_SECRET_ENV)).optional(),
  resources,
  devices: z.record(deviceName, input(z.int().min(1))).prefault({}),
  env: z.record(variableName, clearInput(z.string(), USE_SECRET_ENV)).superRefine(checkEnvReferences).prefault({}),
  secretEnv: z.record(variableName, secretInput(z.string())).prefault({}),
  envFromSecrets: z.record(variableName, secretKey).prefault({}),
  mounts: z.array(mount).prefault([]),
  runAsUser: userId.optional(),
};

const longRunningShape = {
  ...commonContainerShape,
  ports: z.array(portArgs).prefault([]),
  startupProbe: probe.optional(),
  readinessProbe: probe.optional(),
  livenessProbe: probe.optional(),
  resizePolicy: objectOf<ResizePolicyArgs>()({
    cpu: input(z.enum(ResizeRestart)).optional(),
    memory: input(z.enum(ResizeRestart)).optional(),
  }).optional(),
};

export const PROBE_KINDS = ["startupProbe", "readinessProbe", "livenessProbe"] as const;
export type ProbeKind = (typeof PROBE_KINDS)[number];

/** The parsed arguments of a container, with fields that only a component can set. */
export type CommonContainer = z.output<z.ZodObject<typeof commonContainerShape>> & {
  /** Environment variables that the kubelet fills in from fields of the pod, such as "status.podIPs". */
  readonly envFromFields?: Record<string, string>;
  readonly hasWritableRoot?: boolean;
};

/** A whole probe may be an Output here, because the mutual-TLS sidecar redirects probes by port number. */
export type Container = CommonContainer &
  Omit<z.output<z.ZodObject<typeof longRunningShape>>, ProbeKind> &
  Partial<Record<ProbeKind, ProbeArgs | pulumi.Output<ProbeArgs>>> & {
    /** The length of a preStop sleep. */
    readonly stopDelaySeconds?: pulumi.Input<number>;
  };

export type Port = z.output<typeof portArgs>;

function checkDuplicates(container: CommonContainer, context: z.RefinementCtx): void {
  const sources = new Map<string, string>();
  for (const source of ["secretEnv", "envFromSecrets", "env"] as const) {
    for (const variable of Object.keys(container[source])) {
      const earlier = sources.get(variable);
      // The fault is on the map and not the variable, so that a secret put in `env` by mistake is not quoted.
      if (earlier) refuse(context, "duplicate", [source], `sets ${variable}, and so does ${earlier}: keep one of them`);
      sources.set(variable, source);
    }
  }
  container.mounts.forEach(({ path }, index) => {
    if (container.mounts.findIndex((other) => other.path === path) < index) {
      refuse(context, "duplicate", ["mounts", index, "path"], "must differ from the container's other mount paths");
    }
  });
}

export const container = objectOf<ContainerArgs>()(longRunningShape).superRefine(checkDuplicates);
export const sidecar = objectOf<SidecarArgs>()({ name: containerName, ...longRunningShape }).superRefine(
  checkDuplicates,
);
export const initContainer = objectOf<InitContainerArgs>()({
  name: containerName,
  ...commonContainerShape,
}).superRefine(checkDuplicates);
