import { isMap, valueAt, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { decodeContent } from "./content-encoding";

/** Certificates, archives and Helm's own record are the usual large entries. */
const NOT_TEXT = /\.(?:crt|key|pem|der|jks|p12|jar|zip|tar|tar\.gz|tgz|png|jpe?g|ico|dockerconfigjson)$|^release$/i;
/** Most shorter entries are passwords. */
const MIN_ENCODED_LENGTH = 32;

/** The decoded entries in a section of a Secret or a ConfigMap that holds base64, by their keys. */
export function decodedEntries(contents: Contents, root: Field, section: string): [key: string, text: Field][] {
  const entries = valueAt(root.raw, [section]);
  if (!isMap(entries)) return [];
  return Object.entries(entries)
    .filter(([key, value]) => typeof value === "string" && value.length >= MIN_ENCODED_LENGTH && !NOT_TEXT.test(key))
    .map(([key]) => [key, decodeContent(contents, root.get(section, key), "base64")]);
}
