import { isMap, textOf, type Field } from "../../../../lib/util/field";
import { writtenAt } from "../../../../lib/util/written-value";
import type { Contents } from "../../../engine/contents";
import { CONFIGURATION_GROUP } from "../config-map";
import { decodeContent } from "../content-encoding";
import { looksLikeYaml } from "../host-files";
import { WrappedObjects } from "./wrapped-objects";
import { fieldsAt } from "./wrapper";

/** The types of Secret in which Cluster API and Sveltos expect manifests. */
const HOLDS_MANIFESTS = /^addons\.(?:cluster\.x-k8s\.io\/resource-set|projectsveltos\.io\/cluster-profile)$/;
const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;
const DOCUMENTATION = /^_?examples?$|^readme|\.(?:example|sample|md|html?)$/i;

/** Adds the manifests in a ConfigMap or a Secret, which a ClusterResourceSet or another controller applies. */
export function addStoredManifests(contents: Contents, root: Field, isSecret: boolean): void {
  const object = root.raw as Record<string, unknown>;
  const isDeclared = isSecret && HOLDS_MANIFESTS.test(textOf(object.type));
  let unread = 0;
  let objects: WrappedObjects | undefined;
  const collector = () => (objects ??= new WrappedObjects(contents));

  for (const section of isSecret ? ["data", "stringData"] : ["data"]) {
    const entries = object[section];
    const isEncoded = isSecret && section === "data";
    if (isDeclared && root.get(section).isUnknown) collector().addText(root.get(section));
    if (!isMap(entries)) continue;
    for (const key in entries) {
      if (!isDeclared) unread++;
      if (!isDeclared && (isEncoded ? !MANIFEST_FILE.test(key) : !mayHoldObjects(entries[key]))) continue;
      const text = decodeContent(contents, root.get(section, key), isEncoded ? "base64" : "");
      if (isDeclared) collector().addText(text);
      else if (mayHoldObjects(text.raw) && !DOCUMENTATION.test(key) && addObjectsAmong(collector(), text)) unread--;
    }
  }
  if (objects && unread === 0 && object.binaryData == null && contents.manifests[0]?.root === root)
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
