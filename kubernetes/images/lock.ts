import { readFileSync } from "node:fs";
import { isMap } from "../field";
import { findUp } from "../find-up";
import { formatImageReference, parseImageReference } from "../image-reference";
import { decodeText } from "../yaml/decode";

export const LOCK_FILE = "plimsoll.lock.json";

/** A release that writes a later one must still read this one. */
const FORMAT_VERSION = 1;

export class LockError extends Error {}

/** The digest that each tag had when `plimsoll images --pin` looked it up. */
export class ImageLock {
  private constructor(
    /** Undefined where there is none yet. */
    readonly file: string | undefined,
    private readonly digests: Map<string, string>,
  ) {}

  /** The one in or above a folder, or else an empty one. */
  static nearest(folder: string): ImageLock {
    const file = findUp(folder, [LOCK_FILE]);
    return new ImageLock(file, file === undefined ? new Map<string, string>() : digestsIn(file));
  }

  digestOf(image: string): string | undefined {
    return this.digests.get(tagOf(image));
  }

  /** A digest that the image already has stays. */
  pinned(image: string): string {
    const digest = image.includes("@") ? undefined : this.digestOf(image);
    return digest === undefined ? image : `${image}@${digest}`;
  }

  set(image: string, digest: string): void {
    this.digests.set(tagOf(image), digest);
  }

  toString(): string {
    const images = Object.fromEntries([...this.digests].sort(([a], [b]) => (a < b ? -1 : 1)));
    return `${JSON.stringify({ formatVersion: FORMAT_VERSION, images }, null, 2)}\n`;
  }
}

/** One spelling for each image: in full, with a tag and with no digest. */
export function tagOf(image: string): string {
  const reference = parseImageReference(image);
  return reference ? formatImageReference({ ...reference, tag: reference.tag ?? "latest", digest: undefined }) : image;
}

function digestsIn(file: string): Map<string, string> {
  const damaged = (cause: string) =>
    new LockError(`${file} ${cause}. Restore it, or delete it and run \`plimsoll images --pin\` again.`);
  let lock: unknown;
  try {
    lock = JSON.parse(decodeText(readFileSync(file)));
  } catch (error) {
    throw damaged(`cannot be read as JSON (${(error as Error).message})`);
  }
  if (isMap(lock) && Number(lock.formatVersion) > FORMAT_VERSION)
    throw new LockError(`${file} was written by a later release of Plimsoll. Upgrade this one.`);
  if (!isMap(lock) || lock.formatVersion !== FORMAT_VERSION || !isMap(lock.images))
    throw damaged(`lacks "formatVersion": ${FORMAT_VERSION} or "images"`);

  return new Map(
    Object.entries(lock.images).map(([image, digest]) => {
      if (typeof digest !== "string" || !parseImageReference(`${image}@${digest}`))
        throw damaged(`does not give a valid image and digest at ${JSON.stringify(image)}`);
      return [tagOf(image), digest];
    }),
  );
}
