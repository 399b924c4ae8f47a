import { formatImageReference, parseImageReference } from "../../kubernetes/image-reference";

const registryOf = (mirror: string) => mirror.split("/")[0];

export const MIRROR_FORM = 'a registry with an optional path and no scheme, such as "registry.example.com/mirror"';

export function isMirror(mirror: string): boolean {
  return parseImageReference(`${mirror}/image`)?.registry === registryOf(mirror);
}

/**
 * The image's name in a mirror. The source registry stays in the path, so that images of two registries cannot collide.
 */
export function mirrored(image: string, mirror: string | undefined): string {
  const reference = parseImageReference(image);
  if (mirror === undefined || !reference || reference.registry === registryOf(mirror)) return image;
  const source = reference.registry.toLowerCase().replace(/[[\]]/g, "").replace(/:/g, "-");
  return formatImageReference({ ...reference, registry: `${mirror}/${source}` });
}

/** The image that `mirrored` would turn into this one, if there is one. */
export function sourceOf(image: string, mirror: string): string | undefined {
  if (!image.startsWith(`${mirror}/`)) return undefined;
  // No top-level domain ends in a number, so a number there was a port.
  const source = image.slice(mirror.length + 1).replace(/^([^/]*)-(\d+)\//, "$1:$2/");
  return mirrored(source, mirror) === image ? source : undefined;
}
