import { distinct } from "../../util/natural-order";
import { isSystemNamespace } from "../manifest";
import type { AddOnDefinition, UnrecognisedImage } from "./definition";
import { flattened } from "./image-index";
import { withoutVersion, type ContainerLike } from "./recogniser";

/** Kubernetes' own components, which follow the cluster's version. */
const KUBERNETES =
  /(?:^|\/)(?:hardened-|mirrored-)?(?:kube-(?:proxy|apiserver|controller-manager|scheduler)|kubernetes|hyperkube|etcd|pause)(?:-a\w\w64)?$/;

/** Whether a pod runs where add-ons do: on every node, in a system namespace, or at a system priority. */
export function mayBeAddOn(namespace: string, isOnEveryNode: boolean, priorityClass: unknown): boolean {
  return (
    isOnEveryNode ||
    isSystemNamespace(namespace) ||
    namespace.endsWith("-system") ||
    namespace.startsWith("openshift-") ||
    (typeof priorityClass === "string" && priorityClass.startsWith("system-"))
  );
}

/** Collects the images of pods that may be add-ons, and in which none was recognised. */
export class UnrecognisedImages {
  private readonly namespaces = new Map<string, Set<string>>();

  add(containers: readonly ContainerLike[], namespace: string): void {
    for (const { image } of containers) {
      if (typeof image !== "string" || image === "") continue;
      const name = withoutVersion(image);
      this.namespaces.set(name, (this.namespaces.get(name) ?? new Set<string>()).add(namespace));
    }
  }

  /** Leaves out the other images of add-ons that were recognised, such as Cilium's operator. */
  list(recognised: Iterable<AddOnDefinition>): UnrecognisedImage[] {
    const families = [...new Set(recognised)].map(({ family, name }) => `-${flattened(family ?? name)}-`);
    return [...this.namespaces]
      .filter(([image]) => !KUBERNETES.test(image) && !families.some((word) => `-${flattened(image)}-`.includes(word)))
      .map(([image, namespaces]) => ({ image, namespaces: distinct(namespaces) }))
      .sort((a, b) => (a.image < b.image ? -1 : 1));
  }
}
