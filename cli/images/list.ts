import type { ImageLock } from "../../kubernetes/images/lock";
import { describeObject } from "../exit-plan/objects";
import { distinct } from "../../cluster/list";
import { Field } from "../../kubernetes/field";
import { formatImageReference, parseImageReference } from "../../kubernetes/image-reference";
import { DefaultImage } from "../../kubernetes/images/defaults";
import { mirrored, sourceOf } from "../../kubernetes/images/mirror";
import { imagesOf, podsOf } from "../../kubernetes/pods";
import type { PulumiProject } from "../pulumi/project";
import { resourcesIn, type StoredResource } from "../pulumi/state";
import { unseenIn, whyUnseen, type Unseen } from "../pulumi/unseen";

export interface ImageUse {
  /** Where it is published, with its digest if it has one. */
  readonly image: string;
  /** Where the cluster pulls it, if that is elsewhere. */
  readonly mirror: string | undefined;
  /** A component names it, and so reads the lock file for it. */
  readonly followsLock: boolean;
  readonly usedBy: readonly string[];
}

export interface Listing {
  readonly uses: readonly ImageUse[];
  readonly notInspected: readonly Unseen[];
}

export function defaultImages(lock: ImageLock, mirror: string | undefined): Listing {
  const uses = Object.values(DefaultImage).map((image) => ({
    ...placed(lock.pinned(image), mirror),
    followsLock: true,
    usedBy: [],
  }));
  return { uses, notInspected: [] };
}

/** What the program would run now, whether or not it has ever been deployed. */
export async function imagesOfStack(
  project: PulumiProject,
  lock: ImageLock,
  mirror: string | undefined,
): Promise<Listing> {
  const resources = resourcesIn(await project.preview());
  const configured = Field.root((await project.config())["plimsoll:cluster"]?.objectValue);
  const clusters = [configured, ...resources.filter(isOurs).map(({ inputs }) => inputs.get("cluster"))];
  const mirrors = distinct(clusters.flatMap((cluster) => cluster.get("imageMirror").text() ?? []));

  function traced(pulled: string) {
    for (const used of mirrors) {
      const source = sourceOf(pulled, used);
      if (source !== undefined) return placed(source, mirror ?? used);
    }
    return placed(pulled, mirror);
  }
  const uses = resources.flatMap(({ manifest, urn }) => {
    if (!manifest) return [];
    const images = podsOf(manifest)
      .flatMap(imagesOf)
      .flatMap((field) => field.text() ?? []);
    return images.map(traced).map((place) => {
      // Under a component too, a transform or a resource of the user's own may ignore the lock.
      const followsLock = urn.includes("plimsoll:index:") && lock.pinned(place.image) === place.image;
      return { ...place, followsLock, usedBy: [describeObject(manifest)] };
    });
  });
  return { uses, notInspected: unseenIn(resources, whyImagesUnseen) };
}

function placed(image: string, mirror: string | undefined): Pick<ImageUse, "image" | "mirror"> {
  const reference = parseImageReference(image);
  const inFull = reference ? formatImageReference(reference) : image;
  // A copy keeps its digest by itself. To name it would leave the copy without its tag.
  const copy = reference?.tag ? inFull.replace(/@.*/, "") : inFull;
  const destination = mirrored(copy, mirror);
  return { image: inFull, mirror: destination === copy ? undefined : destination };
}

const isOurs = ({ type }: StoredResource) => type.startsWith("plimsoll:index:");

const KUBEADMS = "Its hosts pull kubeadm's images, which `kubeadm config images list` names, and any `pauseImage`.";

const ON_HOSTS: Partial<Record<string, string>> = {
  "plimsoll:index:NodePool": KUBEADMS,
  "plimsoll:index:ControlPlaneBaseline": KUBEADMS,
  "plimsoll:index:NftablesKubeProxy": "Its scripts run kube-proxy's image, and any `checkImage`.",
};

function whyImagesUnseen(resource: StoredResource): string | undefined {
  return ON_HOSTS[resource.type] ?? whyUnseen(resource);
}
