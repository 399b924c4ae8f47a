import { manifestAt, type InStaticPodFolder } from "../../lib/kubernetes/manifest";
import { Field, isMap, textOf, type DocumentOptions, type Position } from "../../lib/util/field";
import type { Identity } from "../engine/finding";
import type { Subject } from "../engine/subject";
import { contentsOf } from "./embedded";

export interface ObjectOrigin extends Pick<DocumentOptions, "partial">, Pick<Identity, "file" | "urn"> {
  readonly inStaticPodFolder?: InStaticPodFolder;
  /** The namespace for an object that names none, such as a Helm release's namespace. */
  readonly defaultNamespace?: string;
  readonly cluster?: string;
}

/** The subject for a Kubernetes object, or undefined if the value states no apiVersion and kind. */
export function subjectOf(object: unknown, origin: ObjectOrigin = {}, position?: Position): Subject | undefined {
  const root = Field.root(origin.defaultNamespace ? inNamespace(object, origin.defaultNamespace) : object, {
    partial: origin.partial,
    position,
  });
  const manifest = manifestAt(root, origin.inStaticPodFolder);
  if (!manifest) return undefined;
  const metadata = root.get("metadata");
  const identity = {
    kind: manifest.kind,
    namespace: knownText(metadata.get("namespace")),
    name: knownText(metadata.get("name")) ?? knownText(metadata.get("generateName")),
    file: origin.file,
    urn: origin.urn,
  };
  return { identity, root, contents: contentsOf(manifest), cluster: origin.cluster };
}

function inNamespace(object: unknown, namespace: string): unknown {
  if (!isMap(object) || !isMap(object.metadata) || object.metadata.namespace) return object;
  return CLUSTER_SCOPED.test(textOf(object.kind)) ? object : { ...object, metadata: { ...object.metadata, namespace } };
}

const CLUSTER_SCOPED =
  /^(?:Cluster.*|.*Class|.*WebhookConfiguration|.*AdmissionPolicy(?:Binding)?|APIService|CSIDriver|CustomResourceDefinition|FlowSchema|Namespace|Node|PersistentVolume|PriorityLevelConfiguration)$/;

function knownText(field: Field): string | undefined {
  return field.isUnknown ? undefined : field.scalar() || undefined;
}
