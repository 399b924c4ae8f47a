import {
  RELEASE_TYPE,
  STATUSES_READ,
  STORED_RELEASE,
  type StoredRelease,
} from "../../../../lib/kubernetes/helm-release";
import { impliedManifest, type Manifest } from "../../../../lib/kubernetes/manifest";
import { isMap, textOf, type Field } from "../../../../lib/util/field";
import { parseJson } from "../../../../lib/util/json";
import { Contents } from "../../../engine/contents";
import { decodeContent } from "../content-encoding";
import { documentsIn } from "../host-files";

const DAMAGED = "It is a Helm release whose manifest cannot be decoded, so its API versions are not known.";

/**
 * If the Secret or ConfigMap is one of Helm's records, adds a summary of it and returns true. Only the types of its
 * objects are kept. The objects themselves are judged where they are declared or run, and its values are secret.
 */
export function addStoredRelease(contents: Contents, { root, kind }: Manifest): boolean {
  const { type, metadata } = root.raw as Record<string, unknown>;
  const labels = isMap(metadata) && isMap(metadata.labels) ? metadata.labels : {};
  if (type !== RELEASE_TYPE && labels.owner !== "helm") return false;
  const field = root.get(root.get("stringData", "release").raw == null ? "data" : "stringData", "release");
  const [, name, revision] = /^(.*)\.v(\d+)$/.exec(textOf(root.get("metadata", "name").raw)) ?? [];
  if (type !== RELEASE_TYPE && (field.raw == null || name === undefined)) return false;
  if (typeof labels.status === "string" && !STATUSES_READ.includes(labels.status)) return true;

  // Helm's own encoding is base64 over gzip, and a Secret's data adds another layer of base64.
  const gaps = contents.unreadable.length;
  const stored = kind === "Secret" && field.parent?.key === "data" ? decodeContent(contents, field, "base64") : field;
  const release = field.embed(parseJson(textOf(decodeContent(contents, stored, "base64").raw)));
  const status = textOf(labels.status ?? release.get("info", "status").raw);
  if (status !== "" && !STATUSES_READ.includes(status)) return true;

  const faults = new Contents();
  const objects = documentsIn(faults, release.get("manifest"));
  // Helm leaves out the manifest of a release that has no objects.
  const isRelease = typeof release.get("manifest").raw === "string" || isMap(release.get("info").raw);
  if (gaps === contents.unreadable.length && (!isRelease || faults.unreadable.length > 0))
    contents.unreadable.push({ field, reason: DAMAGED });

  const summary: StoredRelease = {
    id: `${textOf(root.get("metadata", "namespace").raw)}/${name ?? textOf(labels.name)}`,
    revision: Number(revision ?? textOf(labels.version)),
    isDeployed: status !== "failed",
    types: typesOf(objects),
  };
  contents.manifests.push(impliedManifest(field.embed(summary), STORED_RELEASE));
  return true;
}

function typesOf(documents: readonly Field[]): StoredRelease["types"] {
  const types = documents
    .flatMap((document) => [document, ...document.get("items").items()])
    .map((object) => ({ apiVersion: textOf(object.get("apiVersion").raw), kind: textOf(object.get("kind").raw) }));
  return [...new Map(types.map((type) => [`${type.apiVersion} ${type.kind}`, type])).values()];
}
