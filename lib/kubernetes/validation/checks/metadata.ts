import { isMap } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import { anyCaseQualifiedName, format, groupVersion, labelValue, qualifiedName } from "./formats";
import { all, each, fields, mapOf, required } from "./structure";
import type { Check, Relation } from "./validation";
import { child, isEmpty, isSet } from "./values";

const MAX_ANNOTATION_BYTES = 256 * 1024;

export const labels = mapOf(qualifiedName, labelValue);

/** The size of a map's known strings. */
export function bytesIn(map: unknown, encoding: "utf8" | "base64" = "utf8"): number {
  let bytes = 0;
  if (!isMap(map)) return bytes;
  for (const key in map) {
    const value = map[key];
    if (typeof value !== "string") continue;
    bytes += Buffer.byteLength(encoding === "base64" ? value.replace(/[\r\n]/g, "") : value, encoding);
  }
  return bytes;
}

export const annotations = all(mapOf(anyCaseQualifiedName), (map, run) => {
  if (isMap(map) && bytesIn(map) + Object.keys(map).join("").length > MAX_ANNOTATION_BYTES)
    run.fail([], "The annotations are larger than 256 KiB in all.", "Move the large ones to a ConfigMap.");
});

export const finalizer = all(
  qualifiedName,
  format(
    (name) => name.includes("/") || /^(?:kubernetes|orphan|foregroundDeletion)$/.test(name),
    "a standard finalizer, and has no domain",
    'Write it like "example.com/cleanup".',
  ),
);

const oneWayToDelete: Check = (list, run) => {
  if (itemsOf(list).includes("orphan") && itemsOf(list).includes("foregroundDeletion"))
    run.fail([], "The finalizers orphan and foregroundDeletion exclude each other.", "Keep one of the two.");
};

/** The API server removes a reference that repeats another. */
const oneController: Check = (list, run) => {
  const uids = itemsOf(list).flatMap((owner) => (child(owner, "controller") === true ? child(owner, "uid") : []));
  if (new Set(uids.filter((uid) => typeof uid === "string")).size > 1)
    run.fail([], "The object has more than one controller.", "Set controller: true on one owner.");
};

const ownerReferences = each(
  fields({ apiVersion: required(groupVersion), kind: required(), name: required(), uid: required() }),
  oneController,
);

/** The API server makes a missing name from generateName and five characters. A LimitRange gets one even without. */
function named(check: Check): Relation {
  return ({ name, generateName }, run) => {
    if (name || !isEmpty(name)) return;
    if (typeof generateName === "string" && generateName !== "")
      run.at("generateName", `${generateName.slice(0, 58)}xxxxx`, check);
    else if (isEmpty(generateName) && (run.type.kind !== "LimitRange" || run.type.group !== ""))
      run.fail(["name"], "The object has no name.", "Set metadata.name.");
  };
}

interface MetadataRules {
  readonly name: Check;
  /** The API server ignores the namespace of a cluster-scoped object. */
  readonly namespace: Check;
  /** Only some built-in kinds demand a domain in a finalizer's name. */
  readonly finalizer: Check;
}

export function objectMetadata({ name, namespace, finalizer }: MetadataRules): Check {
  const finalizers = each(finalizer, oneWayToDelete);
  return fields({ name, namespace, labels, annotations, finalizers, ownerReferences }, named(name));
}

/** The metadata of a template for claims. */
export const claimTemplateMetadata = fields({ labels, annotations }, (metadata, run) => {
  for (const key of ["name", "generateName", "namespace", "finalizers", "ownerReferences", "uid", "resourceVersion"]) {
    if (isSet(metadata[key]))
      run.fail([key], "The metadata of this template takes only labels and annotations.", `Remove ${key}.`);
  }
});
