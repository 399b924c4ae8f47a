import { readFileSync } from "node:fs";
import { sortedEntries } from "../../util/collections";
import { messageOf } from "../../util/errors";
import { isMap } from "../../util/field";
import { findUp } from "../../util/find-up";
import { formatImageReference, parseImageReference } from "../../kubernetes/image-reference";
import { decodeText } from "../../util/yaml/decode";

export const LOCK_FILE = "plimsoll.lock.json";

/** The lock file's format. A release that writes a later format must still read this one. */
const FORMAT_VERSION = 1;

export class LockError extends Error {}

/** The digest that each tag had when `plimsoll images --pin` looked it up. */
export class ImageLock {
  private constructor(
    /** Undefined if there is no lock file yet. */
    readonly file: string | undefined,
    private readonly digests: Map<string, string>,
  ) {}

  /** Reads the nearest lock file in or above a folder. Returns an empty lock if there is none. */
  static nearest(folder: string): ImageLock {
    const file = findUp(folder, [LOCK_FILE]);
    return new ImageLock(file, file === undefined ? new Map<string, string>() : digestsIn(file));
  }

  digestOf(image: string): string | undefined {
    return this.digests.get(tagOf(image));
  }

  /** Appends the locked digest to an image, unless the image already has one. */
  pinned(image: string): string {
    const digest = image.includes("@") ? undefined : this.digestOf(image);
    return digest === undefined ? image : `${image}@${digest}`;
  }

  set(image: string, digest: string): void {
    this.digests.set(tagOf(image), digest);
  }

  toString(): string {
    const images = Object.fromEntries(sortedEntries(Object.fromEntries(this.digests)));
    return `${JSON.stringify({ formatVersion: FORMAT_VERSION, images }, null, 2)}\n`;
  }
}

/** The canonical name of an image: fully qualified, with a tag and without a digest. */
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
    throw damaged(`cannot be read as JSON (${messageOf(error)})`);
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
