import { textOf, type Field } from "../../../../lib/util/field";
import { decodeContent } from "../content-encoding";
import type { WrappedObjects } from "./wrapped-objects";
import { fieldsAt } from "./wrapper";

const MANIFEST = /\.(?:ya?ml|json)$/i;
const RENDERED = /(?:^|\/)(?:Chart\.yaml|kustomization\.ya?ml)$/;
const NOT_APPLIED = /(?:^|\/)fleet\.ya?ml$/;

/** A Fleet Bundle holds the files of a folder, which may be manifests, a chart or a kustomization. */
export function readFleetBundle(objects: WrappedObjects, root: Field): void {
  const files = fieldsAt(root, "spec.resources.*");
  const nameOf = (file: Field) => textOf(file.get("name").raw);
  const hasChart = fieldsAt(root, "spec.helm.chart").some(({ raw }) => raw !== "");
  if (hasChart || files.length === 0 || files.some((file) => RENDERED.test(nameOf(file))))
    return objects.addUnread(root.get("spec"), "It deploys a chart, a kustomization or files that were not read.");
  for (const file of files) {
    const name = nameOf(file);
    // A file without a name is given one that ends in .yaml.
    if ((name !== "" && !MANIFEST.test(name)) || NOT_APPLIED.test(name)) continue;
    const content = decodeContent(objects.outer, file.get("content"), textOf(file.get("encoding").raw));
    objects.addText(content, /_patch\.\w+$/.test(name) ? "partial" : "whole");
  }
}
