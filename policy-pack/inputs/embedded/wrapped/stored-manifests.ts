import { isMap, textOf, type Field } from "../../../../lib/util/field";
import type { Contents } from "../../../engine/contents";
import { CONFIGURATION_GROUP } from "../config-map";
import { decodeContent } from "../content-encoding";
import { looksLikeYaml } from "../host-files";
import { WrappedObjects } from "./wrapped-objects";

/** The types of Secret in which Cluster API and Sveltos expect manifests. */
const HOLDS_MANIFESTS = /^addons\.(?:cluster\.x-k8s\.io\/resource-set|projectsveltos\.io\/cluster-profile)$/;
const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;
const DOCUMENTATION = /example|sample|readme|\.(?:md|txt|html?)$/i;

/** Adds the manifests in a ConfigMap or a Secret, which a ClusterResourceSet or another controller applies. */
export function addStoredManifests(contents: Contents, root: Field, isSecret: boolean): void {
  const object = root.raw as Record<string, unknown>;
  const isDeclared = isSecret && HOLDS_MANIFESTS.test(textOf(object.type));
  let objects: WrappedObjects | undefined;
  const collector = () => (objects ??= new WrappedObjects(contents));

  for (const section of isSecret ? ["data", "stringData"] : ["data"]) {
    const entries = object[section];
    const isEncoded = isSecret && section === "data";
    if (isDeclared && root.get(section).isUnknown) collector().addText(root.get(section));
    if (!isMap(entries)) continue;
    for (const key in entries) {
      if (!isDeclared && (isEncoded ? !MANIFEST_FILE.test(key) : !mayHoldObjects(entries[key]))) continue;
      const text = decodeContent(contents, root.get(section, key), isEncoded ? "base64" : "");
      if (isDeclared) collector().addText(text);
      else if (mayHoldObjects(text.raw) && !DOCUMENTATION.test(key)) addObjectsAmong(collector(), text);
    }
  }
}

function mayHoldObjects(text: unknown): boolean {
  return typeof text === "string" && text.includes("apiVersion") && /\bmetadata"?:/.test(text) && looksLikeYaml(text);
}

/** The text may be some program's configuration, so only documents with a type and metadata count. */
function addObjectsAmong(objects: WrappedObjects, text: Field): void {
  const isOptional = !/^apiVersion:/m.test(textOf(text.raw));
  for (const [index, document] of objects.documentsIn(text, { isOptional }).entries()) {
    const { apiVersion, kind, metadata, items } = isMap(document.raw) ? document.raw : {};
    const [group = ""] = textOf(apiVersion).split("/");
    // A Pod here is a template that some program completes.
    if ((isMap(metadata) || Array.isArray(items)) && !CONFIGURATION_GROUP.test(group))
      objects.addDocument(document.asItem(index), kind === "Pod" ? "partial" : "unsure");
  }
}
