import { gunzipSync } from "node:zlib";
import type { Field } from "../../../lib/util/field";
import { Limit } from "../../../lib/util/yaml/limits";
import type { Contents } from "../../engine/contents";
import { isWithinLimit } from "./reading-limit";

const MAX_GZIP_RATIO = 1032;
const NOT_DECOMPRESSED = `Its gzip data is damaged, or expands past the limit of ${Limit.documentBytes / 2 ** 20} MiB.`;

/**
 * Decodes the base64 and gzip that cloud-init and Cluster API allow, if `encoding` names either. Content that cannot be
 * decompressed is recorded as unreadable, and the returned field is then empty.
 */
export function decodeContent(contents: Contents, content: Field, encoding = ""): Field {
  if (typeof content.raw !== "string" || !/b64|base64|gz/.test(encoding)) return content;
  if (!isWithinLimit(contents, content, content.raw.length)) return content.embed(undefined);
  const bytes = Buffer.from(content.raw, "base64");
  // User data declares no encoding, so cloud-init also recognises gzip by its magic number.
  if (bytes.toString("hex", 0, 2) !== "1f8b") return content.embed(bytes.toString());
  try {
    return content.embed(gunzipSync(bytes, { maxOutputLength: Limit.documentBytes }).toString());
  } catch {
    // The attempt may have cost as much as the largest text.
    if (isWithinLimit(contents, content, Math.min(bytes.length * MAX_GZIP_RATIO, Limit.documentBytes)))
      contents.unreadable.push({ field: content, reason: NOT_DECOMPRESSED });
    return content.embed(undefined);
  }
}
