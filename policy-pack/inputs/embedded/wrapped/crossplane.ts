import { textOf, type Field } from "../../../../lib/util/field";
import type { WrappedObjects } from "./wrapped-objects";
import { fieldsAt, type Wrapper } from "./wrapper";

export const CROSSPLANE_WRAPPERS: readonly Wrapper[] = [
  {
    groups: ["kubernetes.crossplane.io", "kubernetes.m.crossplane.io"],
    kinds: ["Object"],
    destination: (root) => root.get("spec", "providerConfigRef", "name").raw ?? "default",
    read: readObject,
  },
  {
    groups: ["apiextensions.crossplane.io"],
    kinds: ["Composition", "CompositionRevision"],
    read: readComposition,
  },
];

function readObject(objects: WrappedObjects, root: Field): void {
  const policies = [...fieldsAt(root, "spec.managementPolicies.*"), ...fieldsAt(root, "spec.managementPolicy")];
  const onlyReads = policies.length > 0 && policies.every(({ raw }) => /^(?:Observe|Delete)+$/.test(textOf(raw)));
  const isPatched = fieldsAt(root, "spec.references.*.patchesFrom").length > 0;
  objects.addObject(root.get("spec", "forProvider", "manifest"), onlyReads ? "type" : isPatched ? "partial" : "unsure");
}

/** The inputs of functions that only load data, or order what other steps compose. */
const COMPOSES_NOTHING =
  /^(?:environmentconfigs|extra-resources|sequencer|cel|tag-manager|function-status-transformer)\.fn\.crossplane\.io\//;

/** A base is partial, because the composition's patches complete it. */
function readComposition(objects: WrappedObjects, root: Field): void {
  for (const base of fieldsAt(root, "spec.resources.*.base")) objects.addObject(base, "partial");
  for (const step of fieldsAt(root, "spec.pipeline.*")) {
    const input = step.get("input");
    const kind = input.get("kind").raw;
    const templates = ["inline.template", "inline.templates.*"].flatMap((path) => fieldsAt(input, path));
    if (kind === "Resources") {
      for (const base of fieldsAt(input, "resources.*.base")) objects.addObject(base, "partial");
    } else if (kind === "GoTemplate" && templates.length > 0) {
      for (const template of templates) objects.addText(template, "partial");
    } else if (
      !COMPOSES_NOTHING.test(textOf(input.get("apiVersion").raw)) &&
      !textOf(step.get("functionRef", "name").raw).includes("auto-ready")
    ) {
      objects.addUnread(step, "A function composes its objects, and was not run.");
    }
  }
}
