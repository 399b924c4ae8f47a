import { impliedManifest } from "../../../lib/kubernetes/manifest";
import { textOf, UNKNOWN, type Field } from "../../../lib/util/field";
import { variableAt } from "../../../lib/util/written-value";
import type { Contents } from "../../engine/contents";
import { CLUSTER_API_ADAPTERS } from "./cluster-api";
import { valuesIn } from "./host-files";
import { documentSetBy } from "./json-patch";
import { addReferences } from "./node-settings";

/** Adds what a ClusterClass's patches set in its templates. The templates are objects of their own. */
export function addClusterClass(contents: Contents, spec: Field): void {
  for (const patch of spec.get("patches").items()) {
    addReferences(contents, patch.get("external"), "an extension");
    const enabledIf = patch.get("enabledIf");
    const condition = textOf(variableAt(enabledIf) ?? enabledIf.raw);
    for (const definition of patch.get("definitions").items()) {
      const [group] = definition.get("selector", "apiVersion").text()?.split("/") ?? [];
      const kind = definition.get("selector", "kind").text();
      const target = CLUSTER_API_ADAPTERS.find((adapter) => adapter.group === group && adapter.kind === kind);
      if (!target) continue;
      // Such a patch often keeps a flag for the releases that still take it.
      if (/version/i.test(condition)) {
        const field = enabledIf.withValue(condition);
        contents.unreadable.push({ field, reason: "Whether this patch applies depends on a version." });
        continue;
      }
      for (const operation of definition.get("jsonPatches").items()) {
        const document = documentSetBy(operation, valueOf(contents, operation));
        if (document) contents.manifests.push(impliedManifest(document, target));
      }
    }
  }
}

const ACTION = /\{\{[^{}]*\}\}/g;
const BRANCH = /\{\{-?\s*(?:if|range|with)\b/;
/** Stands for an action while the template is parsed. Adapters and rules take it for a variable. */
const PLACEHOLDER = "$VARIABLE";

function valueOf(contents: Contents, operation: Field): Field {
  const from = operation.get("valueFrom");
  if (!from.isPresent) return operation.get("value");
  const template = from.get("template");
  const text = template.text();
  if (text === undefined || BRANCH.test(text)) return from.embed(UNKNOWN);
  const filled = template.withValue(text.replace(ACTION, PLACEHOLDER));
  return valuesIn(contents, filled, { mustParse: false, isExpanded: true })[0] ?? from.embed(UNKNOWN);
}
