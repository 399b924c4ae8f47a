import { isMap, textOf, type Field } from "../../../../lib/util/field";
import { writtenAt } from "../../../../lib/util/written-value";
import type { Contents } from "../../../engine/contents";
import { CONFIGURATION_GROUP } from "../config-map";
import { decodeContent } from "../content-encoding";
import { looksLikeYaml } from "../host-files";
import { decodedEntries } from "../stored-texts";
import { WrappedObjects } from "./wrapped-objects";
import { fieldsAt } from "./wrapper";

/** The types of Secret in which Cluster API and Sveltos expect manifests. */
const HOLDS_MANIFESTS = /^addons\.(?:cluster\.x-k8s\.io\/resource-set|projectsveltos\.io\/cluster-profile)$/;
const DOCUMENTATION = /^_?examples?$|^readme|\.(?:example|sample|md|html?)$/i;

/** Adds the manifests in a ConfigMap or a Secret, which a ClusterResourceSet or another controller applies. */
export function addStoredManifests(contents: Contents, root: Field, isSecret: boolean): void {
  const object = root.raw as Record<string, unknown>;
  const isDeclared = isSecret && HOLDS_MANIFESTS.test(textOf(object.type));
  let objects: WrappedObjects | undefined;
  const collector = () => (objects ??= new WrappedObjects(contents));

  const [plain, encoded] = isSecret ? ["stringData", "data"] : ["data", "binaryData"];
  if (isDeclared) {
    for (const section of [root.get(encoded), root.get(plain)])
      for (const entry of section.isUnknown ? [section] : section.entries())
        collector().addText(decodeContent(contents, entry, section.key === encoded ? "base64" : ""));
  } else {
    const texts = decodedEntries(contents, root, encoded);
    const entries = object[plain];
    if (isMap(entries))
      for (const key in entries) if (mayHoldObjects(entries[key])) texts.push([key, root.get(plain, key)]);
    if (texts.length === 0) return;
    const read = texts.filter(
      ([key, text]) => mayHoldObjects(text.raw) && !DOCUMENTATION.test(key) && addObjectsAmong(collector(), text),
    );
    if (read.length < Object.keys(entries ?? {}).length + Object.keys(object[encoded] ?? {}).length) return;
  }
  if (objects && contents.manifests[0]?.root === root)
    contents.provides = referenceTo(root, root.get("kind"), root.get("metadata", "name"));
}

/** A ClusterResourceSet is read if the ConfigMaps and Secrets that it names are. */
export function readClusterResourceSet(objects: WrappedObjects, root: Field): void {
  const resources = fieldsAt(root, "spec.resources.*");
  for (const field of resources.length > 0 ? resources : [root]) {
    objects.outer.unreadable.push({
      field,
      reason: "It applies the manifests in a ConfigMap or a Secret, and those were not read.",
      fix: "Add that object to the input. Or check its manifests, then record an exception for the rule `coverage`.",
      showsInCluster: true,
      refersTo: referenceTo(root, field.get("kind"), field.get("name")),
    });
  }
}

/** Names that are the same variable stand for the same object. */
function referenceTo(from: Field, kind: Field, name: Field): string {
  return JSON.stringify([from.get("metadata", "namespace"), kind, name].map((field) => textOf(writtenAt(field))));
}

function mayHoldObjects(text: unknown): boolean {
  return typeof text === "string" && text.includes("apiVersion") && /\bmetadata"?:/.test(text) && looksLikeYaml(text);
}

/** The text may be some program's configuration, so only documents with a type and metadata count. True if all do. */
function addObjectsAmong(objects: WrappedObjects, text: Field): boolean {
  const isOptional = !/^apiVersion:/m.test(textOf(text.raw));
  const added = objects.documentsIn(text, { isOptional }).map((document, index) => {
    const { apiVersion, kind, metadata, items } = isMap(document.raw) ? document.raw : {};
    const [group = ""] = textOf(apiVersion).split("/");
    if ((!isMap(metadata) && !Array.isArray(items)) || CONFIGURATION_GROUP.test(group)) return document.raw == null;
    // A Pod here is a template that some program completes.
    return objects.addDocument(document.asItem(index), kind === "Pod" ? "partial" : "unsure");
  });
  return added.length > 0 && added.every(Boolean);
}
