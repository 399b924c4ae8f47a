import { Kind } from "../../../../lib/kubernetes/kinds";
import { impliedManifest } from "../../../../lib/kubernetes/manifest";
import { textOf, type Field } from "../../../../lib/util/field";
import type { Form, WrappedObjects } from "./wrapped-objects";
import { fieldsAt, type Wrapper } from "./wrapper";

const ARGO = { groups: ["argoproj.io"], isLocal: true, doesMore: true };

export const ARGO_WRAPPERS: readonly Wrapper[] = [
  {
    ...ARGO,
    kinds: ["Workflow", "WorkflowTemplate", "ClusterWorkflowTemplate", "CronWorkflow"],
    read(objects, root) {
      const spec = root.get("kind").raw === "CronWorkflow" ? root.get("spec", "workflowSpec") : root.get("spec");
      if (spec.isUnknown) return;
      addPodPatch(objects, spec, root);
      for (const template of [...fieldsAt(spec, "templateDefaults"), ...fieldsAt(spec, "templates.*")])
        readTemplate(objects, template, root);
    },
  },
  { ...ARGO, kinds: ["Sensor"], read: readSensor },
];

const FORM_OF_ACTION = new Map<unknown, Form>([
  ["patch", "partial"],
  ["get", "type"],
  ["delete", "type"],
]);

function readTemplate(objects: WrappedObjects, template: Field, root: Field): void {
  if (template.isUnknown) return;
  addPodPatch(objects, template, root);
  for (const inline of ["steps.*.*.inline", "dag.tasks.*.inline"].flatMap((path) => fieldsAt(template, path)))
    readTemplate(objects, inline, root);

  const resource = template.get("resource");
  for (const source of fieldsAt(resource, "manifestFrom"))
    objects.addUnread(source, "It applies a manifest from an artifact, which was not read.");
  const action = resource.get("action").raw;
  const manifest = resource.get("manifest");
  // A patch needs no type if `flags` name its object, and a JSON patch is a list.
  if (action === "patch" && !/\bapiVersion"?:/.test(textOf(manifest.raw))) return;
  objects.addText(manifest, FORM_OF_ACTION.get(action) ?? "whole");
}

/** A podSpecPatch is text, so it can set any field of the pod. */
function addPodPatch(objects: WrappedObjects, holder: Field, root: Field): void {
  const patch = holder.get("podSpecPatch");
  if (patch.raw == null) return;
  const metadata = root.get("metadata").asPartial();
  for (const document of objects.documentsIn(patch)) {
    const spec = document.asPartial();
    objects.outer.manifests.push(impliedManifest(patch.assemble({ metadata, spec }), Kind.Pod));
  }
}

function readSensor(objects: WrappedObjects, root: Field): void {
  for (const trigger of ["k8s", "argoWorkflow"].flatMap((key) => fieldsAt(root, `spec.triggers.*.template.${key}`))) {
    const operation = textOf(trigger.get("operation").raw);
    // An event's parameters are written into the object. The other operations only name a workflow.
    const creates = ["", "create", "update", "submit"].includes(operation);
    const ifCreated = trigger.get("parameters").raw == null ? "whole" : "partial";
    const form = creates ? ifCreated : operation === "patch" ? "partial" : "type";
    const source = trigger.get("source");
    if (source.get("resource").raw != null) objects.addObject(source.get("resource"), form);
    else if (source.get("inline").raw != null) objects.addText(source.get("inline"), form);
    else if (source.raw != null) objects.addUnread(source, "It creates an object from a source that was not read.");
  }
}
