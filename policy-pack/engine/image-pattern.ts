import type { ImageReference } from "../../lib/kubernetes/image-reference";
import { wildcard } from "../../lib/util/wildcard";

/**
 * Compiles a pattern for the images in a registry, or at or below a path in one. The host is matched separately, so
 * that a `*` in it cannot match a path that anyone may choose.
 */
export function imagePattern(pattern: string): (image: ImageReference) => boolean {
  const [host = "", ...path] = pattern.replace(/\/+$/, "").split("/");
  const isHost = wildcard(withoutDefaultPort(host));
  const isPath = wildcard(`${[...path, ""].join("/")}*`);
  return ({ registry, repository }) => isHost(withoutDefaultPort(registry)) && isPath(`${repository}/`);
}

const withoutDefaultPort = (host: string) => host.toLowerCase().replace(/:443$/, "");

/** False for a pattern that no image can match, such as one with a scheme or a tag, or without a host. */
export function isImagePattern(pattern: string): boolean {
  const [host = "", ...path] = pattern.replace(/\/+$/, "").split("/");
  const isHost = /^(?:[\w.*-]+|\[[\da-f:]+\])(?::[\d*]+)?$/i.test(host) && /[.:*]|^localhost$/.test(host);
  return isHost && path.every((segment) => /^[a-z\d._*-]+$/.test(segment));
}
