import type * as pulumi from "@pulumi/pulumi";
import { formatMinor } from "../../lib/kubernetes/version";
import { hasFeature } from "../core/cluster-features";
import { containersOf, type Pod } from "./pod-args";

/** The highest user or group id that a pod's user namespace maps. */
export const HIGHEST_MAPPED_ID = 65535;

/** Why the pod cannot have a user namespace of its own, or undefined if it can. */
export function hostUsersReasonOf(pod: Pod): pulumi.Input<string> | undefined {
  if (pod.hostUsersReason !== undefined) return pod.hostUsersReason;
  if (pod.gpus || containersOf(pod).some(({ container }) => Object.keys(container.devices).length > 0)) {
    return "The pod uses devices, whose files belong to users of the host.";
  }
  if (Object.values(pod.volumes).some(({ claim }) => claim?.nfs)) {
    return "The pod mounts NFS, which has no ID-mapped mounts.";
  }
  if (!pod.cluster.userNamespaces) return "The cluster's nodes do not support user namespaces.";
  if (!hasFeature(pod.cluster, "UserNamespacesSupport")) {
    return `The feature gate UserNamespacesSupport is off in this Kubernetes ${formatMinor(pod.cluster.minor)} cluster.`;
  }
  return undefined;
}
