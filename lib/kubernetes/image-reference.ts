import { textOf, type Field } from "../util/field";
import { variableAt } from "../util/written-value";

export interface ImageReference {
  /** Host and optional port. "docker.io" where the reference names none. */
  readonly registry: string;
  /** The path within the registry, with "library/" added as container runtimes add it. */
  readonly repository: string;
  readonly tag?: string;
  readonly digest?: string;
}

const REGISTRY = /^(?:[a-zA-Z0-9](?:[a-zA-Z0-9.-]*[a-zA-Z0-9])?|\[[0-9a-fA-F:]+\])(?::\d+)?$/;
const PATH = /^[a-z0-9]+(?:(?:[._/]|__|-+)[a-z0-9]+)*$/;
const TAG = /^\w[\w.-]{0,127}$/;
const DIGEST = /^(?:sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128})$/;

let last: { readonly reference: string; readonly parsed: ImageReference | undefined } | undefined;

/** Reads a reference as a container runtime does, or returns undefined for one that it would refuse. */
export function parseImageReference(reference: string): ImageReference | undefined {
  // Cache the last result, because several rules parse the same image in a row.
  if (last?.reference !== reference) last = { reference, parsed: parse(reference) };
  return last.parsed;
}

const BEFORE_TAG = /^((?:[\w.:-]+\/)*[\w.-]+)[:@][^/]*$/;

/** An image's text, for a reader that needs only its registry and repository. A tag that is a variable is left off. */
export function imageNameIn(image: Field): string | undefined {
  return imageNameBeforeVariable(image) ?? image.scalar();
}

/** The registry and repository of an image in which only the tag or the digest is a variable. */
export function imageNameBeforeVariable(image: Field): string | undefined {
  return image.isUnknown ? BEFORE_TAG.exec(textOf(variableAt(image)))?.[1] : undefined;
}

function parse(reference: string): ImageReference | undefined {
  const at = reference.indexOf("@");
  const tagged = at < 0 ? reference : reference.slice(0, at);
  const digest = at < 0 ? undefined : reference.slice(at + 1);
  if (digest !== undefined && !DIGEST.test(digest)) return undefined;

  // A colon before the last slash belongs to the registry's port.
  const colon = tagged.indexOf(":", tagged.lastIndexOf("/") + 1);
  const tag = colon < 0 ? undefined : tagged.slice(colon + 1);
  if (tag !== undefined && !TAG.test(tag)) return undefined;

  const name = colon < 0 ? tagged : tagged.slice(0, colon);
  const slash = name.indexOf("/");
  const host = slash >= 0 && namesRegistry(name.slice(0, slash)) ? name.slice(0, slash) : undefined;
  if (host !== undefined && !REGISTRY.test(host)) return undefined;
  const path = host === undefined ? name : name.slice(slash + 1);
  if (!PATH.test(path)) return undefined;

  const registry = host === undefined || host === "index.docker.io" ? "docker.io" : host;
  const repository = registry === "docker.io" && !path.includes("/") ? `library/${path}` : path;
  return { registry, repository, tag, digest };
}

export function formatImageReference({ registry, repository, tag, digest }: ImageReference): string {
  return `${registry}/${repository}${tag ? `:${tag}` : ""}${digest ? `@${digest}` : ""}`;
}

function namesRegistry(firstSegment: string): boolean {
  return firstSegment === "localhost" || /[.:A-Z]/.test(firstSegment);
}
