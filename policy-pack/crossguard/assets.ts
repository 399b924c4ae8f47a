import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { asset } from "@pulumi/pulumi";

export type Asset = Partial<asset.FileAsset & asset.StringAsset>;

/** A property as the SDK decoded it. An asset holds promises, which plain properties leave out. */
export function rawProperty(props: object, key: string): unknown {
  return Object.getOwnPropertyDescriptor(props, key)?.value;
}

/** The content of a StringAsset, or of a FileAsset no larger than this. Undefined for any other asset or archive. */
export async function readAsset(
  { text, path }: Asset,
  folder: string,
  largest = Infinity,
): Promise<Buffer | undefined> {
  if (text) return Buffer.from(await text);
  if (!path) return undefined;
  const file = resolve(folder, await path);
  const stats = await stat(file).catch(() => undefined);
  return stats?.isFile() && stats.size <= largest ? readFile(file).catch(() => undefined) : undefined;
}
