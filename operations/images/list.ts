import type { ImageLock } from "../../lib/contracts/images/lock";
import { describeManifest } from "../exit-plan/objects";
import { distinct } from "../../lib/util/natural-order";
import { apiLifecycle } from "../../lib/kubernetes/releases/apis";
import { Field, holdsUnknown } from "../../lib/util/field";
import { formatImageReference, parseImageReference } from "../../lib/kubernetes/image-reference";
import { DefaultImage } from "../../lib/contracts/images/defaults";
import { mirrored, sourceOf } from "../../lib/contracts/images/mirror";
import { imagesOf, podsOf, type Pod } from "../../lib/kubernetes/pods";
import { EXPANDS_TO_CHILDREN } from "../../policy-pack/crossguard/resource";
import { refuseWeakeningOptions } from "../pulumi/policy-enforcement";
import type { PulumiProject } from "../pulumi/project";
import { resourcesIn, type StoredResource } from "../pulumi/state";
import { PART_UNKNOWN, listNotInspected, whyNotInspected, type NotInspected } from "../pulumi/not-inspected";

export interface ImageUse {
  /** The image in its source registry, with its digest if it has one. */
  readonly image: string;
  /** The image in the mirror, if the cluster pulls it from one. */
  readonly mirror: string | undefined;
  /** Whether a component sets the image, and so takes its digest from the lock file. */
  readonly followsLock: boolean;
  readonly usedBy: readonly string[];
}

export interface Listing {
  readonly uses: readonly ImageUse[];
  readonly notInspected: readonly NotInspected[];
}

export function defaultImages(lock: ImageLock, mirror: string | undefined): Listing {
  const uses = Object.values(DefaultImage).map((image) => ({
    ...withMirror(lock.pinned(image), mirror),
    followsLock: true,
    usedBy: [],
  }));
  return { uses, notInspected: [] };
}

/** Lists the images that the program would run now, whether or not it has been deployed. */
export async function imagesOfStack(
  project: PulumiProject,
  lock: ImageLock,
  mirror: string | undefined,
): Promise<Listing> {
  refuseWeakeningOptions();
  const resources = resourcesIn(await project.preview());
  const configured = Field.root((await project.config())["plimsoll:cluster"]?.objectValue);
  const clusters = [configured, ...resources.filter(isComponent).map(({ inputs }) => inputs.get("cluster"))];
  const mirrors = distinct(clusters.flatMap((cluster) => cluster.get("imageMirror").text() ?? []));

  function withSource(pulled: string) {
    for (const used of mirrors) {
      const source = sourceOf(pulled, used);
      if (source !== undefined) return withMirror(source, mirror ?? used);
    }
    return withMirror(pulled, mirror);
  }
  const uses = resources.flatMap(({ manifest, urn }) => {
    if (!manifest) return [];
    const images = podsOf(manifest)
      .flatMap(imagesOf)
      .flatMap((field) => field.text() ?? []);
    return images.map(withSource).map((location) => {
      // Even under a component, a transform or the user's own resource may ignore the lock file.
      const followsLock = urn.includes("plimsoll:index:") && lock.pinned(location.image) === location.image;
      return { ...location, followsLock, usedBy: [describeManifest(manifest)] };
    });
  });
  const parents = new Set(resources.map(({ parent }) => parent));
  return { uses, notInspected: listNotInspected(resources, (resource) => whyImagesNotInspected(resource, parents)) };
}

function withMirror(image: string, mirror: string | undefined): Pick<ImageUse, "image" | "mirror"> {
  const reference = parseImageReference(image);
  const inFull = reference ? formatImageReference(reference) : image;
  // The destination omits the digest. A copy keeps its digest anyway, and copying to a digest would drop the tag.
  const copy = reference?.tag ? inFull.replace(/@.*/, "") : inFull;
  const destination = mirrored(copy, mirror);
  return { image: inFull, mirror: destination === copy ? undefined : destination };
}

const isComponent = ({ type }: StoredResource) => type.startsWith("plimsoll:index:");

const KUBEADM_IMAGES =
  "Its hosts pull kubeadm's images, which `kubeadm config images list` names, and any `pauseImage`.";

const ON_HOSTS: Partial<Record<string, string>> = {
  "plimsoll:index:NodePool": KUBEADM_IMAGES,
  "plimsoll:index:ControlPlaneBaseline": KUBEADM_IMAGES,
  "plimsoll:index:NftablesKubeProxy": "Its scripts run kube-proxy's image, and any `checkImage`.",
};

/** Flux, Argo CD and k3s install the objects that these kinds refer to. */
const INSTALLS_MORE =
  /^(?:helm\.toolkit\.fluxcd\.io\/HelmRelease|kustomize\.toolkit\.fluxcd\.io\/Kustomization|argoproj\.io\/Application(?:Set)?|helm\.cattle\.io\/HelmChart)$/;

function whyImagesNotInspected(resource: StoredResource, parents: ReadonlySet<string | undefined>): string | undefined {
  const { type, urn, manifest } = resource;
  if (EXPANDS_TO_CHILDREN.test(type) && !parents.has(urn))
    return "It has no children at preview, as happens while one of its arguments is unknown.";
  const reason = ON_HOSTS[type] ?? whyNotInspected(resource);
  if (reason !== undefined || !manifest) return reason;
  const pods = podsOf(manifest);
  if (pods.some(mayHideImage)) return PART_UNKNOWN;
  if (apiLifecycle(manifest.apiVersion, manifest.kind)) return undefined;
  if (INSTALLS_MORE.test(`${manifest.group}/${manifest.kind}`))
    return "A controller installs the objects that it names.";
  if (holdsUnknown(resource.inputs.get("spec").raw)) return PART_UNKNOWN;
  const listed = new Set(pods.flatMap(imagesOf).map(({ path }) => path));
  const hasOthers = pods.some(({ spec }) => spec.isPartial) || namesImage(manifest.root.get("spec"), listed);
  return hasOthers ? "An operator makes its pods." : undefined;
}

function mayHideImage({ spec }: Pod): boolean {
  return ["initContainers", "ephemeralContainers", "volumes"].some((list) => spec.get(list).isUnknown);
}

/** Whether a custom resource has a field such as `imageName` or `kafka.image`, beside those that were listed. */
function namesImage(field: Field, listed: ReadonlySet<string>): boolean {
  if (listed.has(field.path) || listed.has(`${field.path}.reference`)) return false;
  if (/^(?:image(?:Name|s)?|\w+Image)$/.test(String(field.key))) return true;
  return [...field.entries(), ...field.items()].some((child) => namesImage(child, listed));
}
