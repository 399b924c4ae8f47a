import type { z } from "zod";
import { known, refuse, type Path } from "../core/arguments/schema";
import type { Cluster } from "../core/cluster";
import { requireFeature } from "../core/cluster-features";
import { requireDynamicAllocation } from "./gpu/cluster-requirements";
import { tmpVolumeName } from "./container";
import { checkIdentity } from "./identity";
import { APP_CONTAINER, containersOf, type Pod } from "./pod-args";
import { HIGHEST_MAPPED_ID, hostUsersReasonOf } from "./user-namespace";

/** The checks that span several of a pod's arguments. */
export function checkPod(pod: Pod, context: z.RefinementCtx): void {
  checkContainerNames(pod, context);
  checkPorts(pod, context);
  checkVolumes(pod, context);
  checkIds(pod, context);
  checkClusterFeatures(pod, context);
  checkIdentity(pod, context);
}

function checkContainerNames(pod: Pod, context: z.RefinementCtx): void {
  const taken = new Set<string>();
  for (const { name, path } of containersOf(pod)) {
    if (taken.has(name)) {
      refuse(
        context,
        "duplicate",
        [...path, "name"],
        `must differ from the other containers' names, and from "${APP_CONTAINER}"`,
      );
    }
    taken.add(name);
  }
}

function checkPorts(pod: Pod, context: z.RefinementCtx): void {
  const names = new Set<string>();
  const sockets = new Set<string>();
  for (const { path, container } of containersOf(pod)) {
    container.ports?.forEach(({ name, port, protocol }, index) => {
      const at = [...path, "ports", index];
      if (names.has(name))
        refuse(context, "duplicate", [...at, "name"], "must differ from the names of the pod's other ports");
      names.add(name);

      const number = known(port);
      if (number === undefined) return;
      const socket = `${number}/${protocol}`;
      if (sockets.has(socket)) refuse(context, "duplicate", [...at, "port"], "must differ from the pod's other ports");
      sockets.add(socket);
    });
  }
}

function checkVolumes(pod: Pod, context: z.RefinementCtx): void {
  const declared = Object.keys(pod.volumes);
  const unmounted = new Set(declared);
  for (const { name, path, container } of containersOf(pod)) {
    container.mounts.forEach(({ volume }, index) => {
      unmounted.delete(volume);
      if (declared.includes(volume)) return;
      refuse(
        context,
        "unknown-reference",
        [...path, "mounts", index, "volume"],
        `must be a key of volumes, which has ${declared.join(", ") || "none"}`,
      );
    });
    if (declared.includes(tmpVolumeName(name))) {
      refuse(
        context,
        "reserved",
        ["volumes", tmpVolumeName(name)],
        `needs another name: this one is kept for the /tmp of "${name}"`,
      );
    }
  }
  for (const volume of unmounted)
    refuse(context, "conflict", ["volumes", volume], "is not in any container's mounts: mount it, or remove it");
}

function checkIds(pod: Pod, context: z.RefinementCtx): void {
  if (hostUsersReasonOf(pod) !== undefined) return;
  const ids = [
    { path: ["runAsUser"], id: pod.runAsUser },
    { path: ["runAsGroup"], id: pod.runAsGroup },
    ...containersOf(pod).map(({ path, container }) => ({ path: [...path, "runAsUser"], id: container.runAsUser })),
  ];
  for (const { path, id } of ids) {
    if ((known(id) ?? 0) <= HIGHEST_MAPPED_ID) continue;
    refuse(
      context,
      "out-of-range",
      path,
      `must be at most ${HIGHEST_MAPPED_ID} in a user namespace: lower it, or give hostUsersReason`,
    );
  }
}

/** Pod Security refuses image volumes before this release, whatever the gate says. */
const IMAGE_VOLUMES_ADMITTED = 33;

function checkClusterFeatures(pod: Pod, context: z.RefinementCtx): void {
  if (pod.gpus) requireDynamicAllocation(pod.cluster, context, ["gpus"]);
  if (pod.sidecars.length > 0) requireFeature(pod.cluster, "SidecarContainers", context, ["sidecars"]);
  for (const { path, container } of containersOf(pod)) {
    if (container.resizePolicy)
      requireFeature(pod.cluster, "InPlacePodVerticalScaling", context, [...path, "resizePolicy"]);
  }
  for (const [name, { image }] of Object.entries(pod.volumes)) {
    if (image !== undefined) requireImageVolumes(pod.cluster, context, ["volumes", name, "image"]);
  }
}

export function requireImageVolumes(cluster: Cluster, context: z.RefinementCtx, path: Path): void {
  if (cluster.minor < IMAGE_VOLUMES_ADMITTED) {
    refuse(
      context,
      "unsupported-by-cluster",
      path,
      "is refused by restricted Pod Security before Kubernetes 1.33: upgrade, or use a claim",
    );
  } else requireFeature(cluster, "ImageVolume", context, path);
}
