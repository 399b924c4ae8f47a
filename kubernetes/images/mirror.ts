import { formatImageReference, parseImageReference } from "../image-reference";

const registryOf = (mirror: string) => mirror.split("/")[0];

export const MIRROR_FORM = 'a registry with an optional path and no scheme, such as "registry.example.com/mirror"';

export function isMirror(mirror: string): boolean {
  return parseImageReference(`${mirror}/image`)?.registry === registryOf(mirror);
}

/** Where a cluster with this mirror pulls an image from. The source registry stays in the path, so that two cannot collide. */
export function mirrored(image: string, mirror: string | undefined): string {
  const reference = parseImageReference(image);
  if (mirror === undefined || !reference || reference.registry === registryOf(mirror)) return image;
  const source = reference.registry.toLowerCase().replace(/[[\]]/g, "").replace(/:/g, "-");
  return formatImageReference({ ...reference, registry: `${mirror}/${source}` });
}

/** The image that `mirrored` would turn into this one, if there is one. */
export function sourceOf(image: string, mirror: string): string | undefined {
  if (!image.startsWith(`${mirror}/`)) return undefined;
  // No top-level domain ends in a number, so this one was a port.
  const source = image.slice(mirror.length + 1).replace(/^([^/]*)-(\d+)\//, "$1:$2/");
  return mirrored(source, mirror) === image ? source : undefined;
}
