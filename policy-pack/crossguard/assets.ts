import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { Field } from "../../lib/util/field";

/** The content of a StringAsset, or of a FileAsset no larger than this. Undefined for any other asset or archive. */
export async function readAsset(asset: Field, folder: string, maxBytes = Infinity): Promise<Buffer | undefined> {
  if (asset.isUnknown) return undefined;
  const [text, path] = [asset.get("text").text(), asset.get("path").text()];
  if (text) return Buffer.from(text);
  if (!path) return undefined;
  const file = resolve(folder, path);
  const stats = await stat(file).catch(() => undefined);
  return stats?.isFile() && stats.size <= maxBytes ? readFile(file).catch(() => undefined) : undefined;
}
