import type { types } from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { Annotation, Label } from "../../lib/contracts/labels";
import { sortedEntries, unlessEmpty } from "../../lib/util/collections";
import { mergeMaps, type MapInput } from "../core/maps";
import { Protocol } from "./network-args";
import { buildContainer, buildLongRunningContainer, needsTmpVolume, tmpVolumeName } from "./container";
import type { Container } from "./container-args";
import { avoidOldKubelets, buildIdentityVolume, IDENTITY_MOUNT } from "./identity";
import { APP_CONTAINER, containersOf, type Pod } from "./pod-args";
import { buildPlacement } from "./placement";
import type { PodData } from "./pod-data";
import { hostUsersReasonOf } from "./user-namespace";
import { buildVolume } from "./volume";

/** The settings of a pod that come from its component and not from the user. */
export interface PodOptions {
  /** The workload's name, which its service account has too. */
  readonly name: string;
  readonly data: PodData;
  /** Left out for a Deployment or a StatefulSet; a Job needs one. */
  readonly restartPolicy?: "OnFailure" | "Never";
  /** The PodGroup that its pods are scheduled with. */
  readonly gang?: pulumi.Input<string>;
}

/** Plain lists and objects, with Outputs only for values and label maps, so that a component can add its own fields. */
export interface PodTemplate {
  readonly metadata: {
    readonly labels: MapInput | undefined;
    readonly annotations: MapInput | undefined;
  };
  readonly spec: Omit<types.input.core.v1.PodSpec, "containers" | "initContainers" | "volumes" | "affinity"> & {
    readonly affinity: types.input.core.v1.Affinity;
    readonly containers: types.input.core.v1.Container[];
    readonly initContainers: types.input.core.v1.Container[] | undefined;
    readonly volumes: types.input.core.v1.Volume[];
  };
}

const TMP_SIZE = "1Gi";
const GPU_CLAIM = "gpus";

/** A workload's selector can never change, so it holds the name and nothing else. */
export function selectorOf(workload: string): Record<string, string> {
  return { [Label.workload]: workload };
}

export function labelsOf(workload: string, pod: Pod): MapInput | undefined {
  return mergeMaps({ "app.kubernetes.io/name": workload }, pod.labels, selectorOf(workload));
}

/** The hardened pod that every component runs. */
export function buildPod(pod: Pod, { name, data, restartPolicy, gang }: PodOptions): PodTemplate {
  const { trustDomain } = pod;
  const context = {
    cluster: pod.cluster,
    envSecret: data.envSecret,
    neverRestarts: restartPolicy === "Never",
    podMounts: trustDomain === undefined ? [] : [IDENTITY_MOUNT],
  };
  const claims = data.gpuClaim && [{ name: GPU_CLAIM }];
  const hostUsersReason = hostUsersReasonOf(pod);
  return {
    metadata: {
      labels: labelsOf(name, pod),
      annotations: mergeMaps(
        pod.podAnnotations,
        hostUsersReason === undefined ? {} : { [Annotation.hostUsersReason]: hostUsersReason },
      ),
    },
    spec: {
      serviceAccountName: name,
      automountServiceAccountToken: pod.automountServiceAccountToken,
      enableServiceLinks: false,
      hostUsers: hostUsersReason === undefined ? false : undefined,
      securityContext: {
        runAsNonRoot: true,
        runAsUser: pod.runAsUser,
        runAsGroup: pod.runAsGroup,
        fsGroup: pod.runAsGroup,
        fsGroupChangePolicy: "OnRootMismatch",
        seccompProfile: { type: "RuntimeDefault" },
      },
      initContainers: unlessEmpty([
        ...pod.sidecars.map((sidecar) => ({
          ...buildLongRunningContainer(sidecar.name, sidecar, context),
          restartPolicy: "Always",
        })),
        ...pod.initContainers.map((init) => buildContainer(init.name, init, context)),
      ]),
      containers: [buildLongRunningContainer(APP_CONTAINER, withReadinessProbe(pod.container), { ...context, claims })],
      resourceClaims: data.gpuClaim && [{ name: GPU_CLAIM, ...data.gpuClaim }],
      schedulingGroup: gang === undefined ? undefined : { podGroupName: gang },
      volumes: [
        ...containersOf(pod)
          .filter(({ container }) => needsTmpVolume(container))
          .map((named) => ({ name: tmpVolumeName(named.name), emptyDir: { sizeLimit: TMP_SIZE } })),
        ...sortedEntries(pod.volumes).map(([volume, source]) =>
          buildVolume(volume, source, data.byVolume.get(volume), pod.cluster),
        ),
        ...(trustDomain === undefined ? [] : [buildIdentityVolume(trustDomain)]),
      ],
      imagePullSecrets: pod.imagePullSecrets?.map((secret) => ({ name: secret })),
      ...buildPlacement(pod),
      affinity: { ...preferSeparateNodes(name), ...(trustDomain !== undefined && avoidOldKubelets()) },
      // This is a preference, because a requirement would leave pods pending on nodes without zones, and while a zone is down.
      topologySpreadConstraints: ["topology.kubernetes.io/zone", "kubernetes.io/hostname"].map((topologyKey) => ({
        topologyKey,
        maxSkew: 1,
        whenUnsatisfiable: "ScheduleAnyway",
        labelSelector: { matchLabels: selectorOf(name) },
      })),
      terminationGracePeriodSeconds: pod.terminationGracePeriodSeconds,
      restartPolicy,
    },
  };
}

/** The scheduler ignores every spread constraint, including the one by hostname, on nodes that have no zone. */
function preferSeparateNodes(workload: string): types.input.core.v1.Affinity {
  const podAffinityTerm = {
    topologyKey: "kubernetes.io/hostname",
    labelSelector: { matchLabels: selectorOf(workload) },
  };
  return { podAntiAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm }] } };
}

/** Without a probe, a rollout sends traffic to a pod, and stops its predecessor, before anything listens. */
export function withReadinessProbe(container: Container): Container {
  const [first] = container.ports;
  if (container.readinessProbe || first?.protocol !== Protocol.Tcp) return container;
  return { ...container, readinessProbe: { tcpPort: first.port } };
}
