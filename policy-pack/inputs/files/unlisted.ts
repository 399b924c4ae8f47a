// Files that were found where no manifest is expected: in a hidden folder, or below a kustomization or a chart that does
// not list them. They are judged if they are whole objects, and nothing in them stops the check.
import { isPatchDirective } from "../../../lib/kubernetes/patch-directive";
import { isMap, textOf, valueAt } from "../../../lib/util/field";
import type { Outcome } from "../../engine/rule";
import { notInspectedSubject, type Subject } from "../../engine/subject";
import { unreadSubject, type Item } from "../input-error";

/** By kind, the fields of which a whole object has at least one, and a patch usually has none. */
const ESSENTIAL: Readonly<Record<string, readonly string[]>> = {
  Service: ["spec.ports", "spec.externalName", "spec.clusterIP"],
  Ingress: ["spec.rules", "spec.defaultBackend", "spec.backend"],
  HorizontalPodAutoscaler: ["spec.scaleTargetRef"],
  PodDisruptionBudget: ["spec.selector"],
  PersistentVolumeClaim: ["spec.accessModes"],
  PersistentVolume: ["spec.accessModes"],
  StorageClass: ["provisioner"],
  RoleBinding: ["roleRef"],
  ClusterRoleBinding: ["roleRef"],
  CustomResourceDefinition: ["spec.names"],
  MutatingWebhookConfiguration: ["webhooks.0.sideEffects", "webhooks.0.rules"],
  ValidatingWebhookConfiguration: ["webhooks.0.sideEffects", "webhooks.0.rules"],
  HelmRelease: ["spec.chart.spec.chart", "spec.chartRef"],
  Kustomization: ["spec.sourceRef", "spec.path"],
};

const POD_SPEC: Readonly<Record<string, string>> = {
  Pod: "spec",
  CronJob: "spec.jobTemplate.spec.template.spec",
  ...Object.fromEntries(
    ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job"].map((kind) => [kind, "spec.template.spec"]),
  ),
};

/** Undefined where the object does not show which it is. */
function isWhole(object: unknown): boolean | undefined {
  const at = (path: string) => valueAt(object, path.split("."));
  const kind = textOf(at("kind"));
  if (hasDirective(object)) return false;
  // kustomize fills in the namespace of a binding's service account.
  const lacksNamespace = (subject: unknown) =>
    isMap(subject) && subject.kind === "ServiceAccount" && !subject.namespace;
  if (kind === "ClusterRoleBinding" && [at("subjects")].flat().some(lacksNamespace)) return false;
  if (Object.hasOwn(ESSENTIAL, kind))
    return ESSENTIAL[kind]?.some((path) => at(path) !== undefined) ? undefined : false;
  if (!Object.hasOwn(POD_SPEC, kind)) return undefined;
  const containers = at(`${POD_SPEC[kind] ?? ""}.containers`);
  const hasImages =
    Array.isArray(containers) && containers.every((container) => valueAt(container, ["image"]) !== undefined);
  return (
    hasImages && (/Job|Pod/.test(kind) || (at("spec.selector") ?? at("spec.template.metadata.labels")) !== undefined)
  );
}

function hasDirective(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return (isMap(value) && Object.keys(value).some(isPatchDirective)) || Object.values(value).some(hasDirective);
}

/** Whether the objects of a file are patches, which would draw false alarms if they were judged as they stand. */
export function arePatches(file: string, objects: readonly unknown[]): boolean {
  const verdicts = objects.map(isWhole);
  if (objects.length === 0 || verdicts.includes(true)) return false;
  return verdicts.includes(false) || /patch/i.test(file.split(/[\\/]/).slice(-2).join());
}

const INCOMPLETE = {
  reason: "No kustomization that is built lists this file, and it looks like a patch, so it was not judged in full.",
  fix: "List it in the kustomization that it belongs to, delete it, or name it under `ignore`.",
};

export function unlistedItems(file: string, items: Iterable<Item>): Item[] {
  const subjects = [...items].map((item) => ("identity" in item ? item : unreadSubject(item)));
  const objects = subjects.filter(({ contents }) => contents.manifests.length > 0);
  const values = objects.map(({ root }) => root.raw);
  if (arePatches(file, values))
    return objects.map(({ identity, root }) => notInspectedSubject(identity, INCOMPLETE, root.line));
  // Beside whole objects, an incomplete one is judged on what it has, but not on what the API server would miss.
  return subjects.map((subject) => (isWhole(subject.root.raw) === false ? asPartial(subject, INCOMPLETE) : subject));
}

const PATCH = {
  reason: "This is a patch of a kustomization that is not in the input, so it was not judged in full.",
  fix: "Check the folder of that kustomization.",
};

/** For a file that a kustomization outside the input lists as a patch. */
export function patchItems(items: Iterable<Item>): Item[] {
  return [...items].map((item) => ("identity" in item ? asPartial(item, PATCH) : item));
}

const BESIDE_PATCHES = {
  message:
    "This field is not set, but the object looks like a patch, as others in its folder are. No kustomization lists it.",
  fix: INCOMPLETE.fix,
};

/** For a file that nothing lists, in a folder from which a kustomization takes patches. */
export function itemsBesidePatches(items: Iterable<Item>): Item[] {
  return [...items].map((item) =>
    "identity" in item && isWhole(item.root.raw) === false ? withAbsencesUndetermined(item, BESIDE_PATCHES) : item,
  );
}

const NAMESAKE = {
  message:
    "This field is not set, but the object may be a patch: the kustomization above it has one of the same kind and name, and does not list this file.",
  fix: INCOMPLETE.fix,
};

export const asLikelyPatch = (subject: Subject) => withAbsencesUndetermined(subject, NAMESAKE);

/** A required field that something else may supply is undetermined. Every other fault of the object still counts. */
export function withAbsencesUndetermined(
  subject: Subject,
  words: { readonly message: string; readonly fix: string },
  maySupply: (path: string) => boolean = () => true,
): Subject {
  const filter: Subject["filter"] = (rule, field) => {
    const earlier = subject.filter?.(rule, field) ?? ((outcome: Outcome) => outcome);
    const isOpen = rule === "invalid-object" && field.raw === undefined && maySupply(field.path);
    return isOpen ? (outcome) => earlier(outcome) && { undetermined: true, ...words } : earlier;
  };
  return { ...subject, filter };
}

function asPartial(subject: Subject, gap: typeof PATCH): Subject {
  subject.contents.unreadable.push({ field: subject.root, ...gap });
  return { ...subject, filter: (rule) => (outcome) => (rule === "invalid-object" ? undefined : outcome) };
}
