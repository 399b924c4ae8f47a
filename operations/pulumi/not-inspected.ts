import { typeAndNameOf } from "./steps";
import { holdsUnknown } from "../../lib/util/field";
import { imagesOf, podsOf } from "../../lib/kubernetes/pods";
import type { StoredResource } from "./state";

export interface NotInspected {
  readonly resource: string;
  readonly reason: string;
}

export const PART_UNKNOWN = "A part of it is secret, or not known yet.";

/** Lists each resource for which `why` returns a reason. */
export function listNotInspected(resources: readonly StoredResource[], why = whyNotInspected): NotInspected[] {
  return resources.flatMap((resource) => {
    const reason = why(resource);
    return reason === undefined ? [] : { resource: typeAndNameOf(resource.urn).join(" "), reason };
  });
}

/** Returns the reason that a resource does not show all its images and volumes, if there is one. */
export function whyNotInspected({ type, isCustom, inputs, manifest }: StoredResource): string | undefined {
  if (type === "kubernetes:helm.sh/v3:Release") return "The state does not hold a Helm release's objects.";
  if (!isCustom || !type.startsWith("kubernetes:")) return undefined;
  if (!manifest) return "The state does not show its kind.";
  const pods = podsOf(manifest);
  const parts = [
    ...[inputs.get("metadata"), inputs.get("spec")],
    ...pods.flatMap((pod) => [pod.spec, pod.spec.get("containers"), ...imagesOf(pod)]),
  ];
  if (parts.some((part) => part.isUnknown) || holdsUnknown(inputs.get("spec", "volumeClaimTemplates").raw))
    return PART_UNKNOWN;
  return pods.length === 0 && inputs.get("spec", "image").isPresent ? "An operator makes its pods." : undefined;
}
