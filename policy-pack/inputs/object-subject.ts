import { manifestAt, type InStaticPodFolder } from "../../lib/kubernetes/manifest";
import { withUnknownVariables, type VariableOptions } from "../../lib/kubernetes/variables";
import { Field, isMap, textOf, type DocumentOptions, type Key, type Position } from "../../lib/util/field";
import { variableAt } from "../../lib/util/written-value";
import { isCustomResource } from "../engine/custom-resources";
import type { Identity } from "../engine/finding";
import type { Subject } from "../engine/subject";
import { contentsOf } from "./embedded";
import { isGeneralPurpose, kindlessManifestAt } from "./embedded/kindless";
import { concernsKubernetes } from "./embedded/relevance";

export interface ObjectOrigin extends Pick<DocumentOptions, "partial">, Pick<Identity, "file" | "urn"> {
  readonly inStaticPodFolder?: InStaticPodFolder;
  /** The namespace for an object that names none, such as a Helm release's namespace. */
  readonly defaultNamespace?: string;
  readonly cluster?: string;
  /** Given if the object may hold variables that are substituted before it is applied. */
  readonly variables?: Pick<VariableOptions, "hasBraces">;
}

/** The subject for a Kubernetes object or a node's configuration, or undefined if the value is neither. */
export function subjectOf(object: unknown, origin: ObjectOrigin = {}, position?: Position): Subject | undefined {
  const written = origin.defaultNamespace ? inNamespace(object, origin.defaultNamespace) : object;
  const { value, variableKeys } = origin.variables ? withVariables(written, origin.variables) : { value: written };
  const root = Field.root(value, { partial: origin.partial, position });
  const manifest = manifestAt(root, origin.inStaticPodFolder) ?? kindlessManifestAt(root, origin.file);
  if (!manifest) return undefined;
  const metadata = root.get("metadata");
  const identity = {
    kind: manifest.kind,
    namespace: knownText(metadata.get("namespace")),
    name: knownText(metadata.get("name")) ?? knownText(metadata.get("generateName")),
    file: origin.file,
    urn: origin.urn,
  };
  const contents = contentsOf(manifest);
  if (isGeneralPurpose(manifest) && !concernsKubernetes(contents)) return undefined;
  for (const keys of variableKeys ?? [])
    contents.unreadable.push({ field: keys.reduce((field, key) => field.get(key), root), ...VARIABLE_KEY });
  return { identity, root, contents, cluster: origin.cluster, hasVariables: origin.variables !== undefined };
}

const VARIABLE_KEY = {
  reason: "This key is a variable, so it may set any field.",
  fix: "Substitute the variable and check the result, or record an exception for the rule `coverage`.",
};

/** The object with its variables unknown, and the paths of the keys that are variables. */
function withVariables(object: unknown, { hasBraces }: Pick<VariableOptions, "hasBraces">) {
  const variableKeys: (readonly Key[])[] = [];
  const manifest = manifestAt(Field.root(object));
  // An OpenShift Template has the values of its own parameters.
  if (!manifest || !isMap(object) || (manifest.kind === "Template" && "objects" in object))
    return { value: object, variableKeys };
  // SOPS removes its own record when it decrypts the values.
  const { sops, ...decrypted } = object;
  // A custom resource may have placeholders of its own, which its controller fills in after any rendering.
  const options: VariableOptions = isCustomResource(manifest)
    ? { hasBraces: true }
    : { hasBraces, onVariableKey: (keys) => variableKeys.push(keys) };
  return { value: withUnknownVariables(isMap(sops) ? decrypted : object, options), variableKeys };
}

export function inNamespace(object: unknown, namespace: string): unknown {
  if (!isMap(object) || !isMap(object.metadata) || object.metadata.namespace) return object;
  return isClusterScoped(textOf(object.kind)) ? object : { ...object, metadata: { ...object.metadata, namespace } };
}

export const isClusterScoped = (kind: string) => CLUSTER_SCOPED.test(kind);

const CLUSTER_SCOPED =
  /^(?:Cluster.*|.*Class|.*WebhookConfiguration|.*AdmissionPolicy(?:Binding)?|APIService|CSIDriver|CustomResourceDefinition|FlowSchema|Namespace|Node|PersistentVolume|PriorityLevelConfiguration)$/;

/** A name that is a variable is shown as it was written. */
function knownText(field: Field): string | undefined {
  return (field.isUnknown ? textOf(variableAt(field)) : field.scalar()) || undefined;
}
