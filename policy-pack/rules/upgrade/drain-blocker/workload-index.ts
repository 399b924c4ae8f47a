import { holdsUnknown, isMap, textOf, UNKNOWN, type Field } from "../../../../lib/util/field";
import { asWritten, writtenAt } from "../../../../lib/util/written-value";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { labelsOf, matches, type Labels, type Selector } from "../../../../lib/kubernetes/label-selector";
import { isCopyOfOwner, isKind, type Manifest, type GroupKind } from "../../../../lib/kubernetes/manifest";
import type { Pod } from "../../../../lib/kubernetes/pods";
import { Multimap } from "../../../../lib/util/multimap";

export interface Workload {
  /** `namespace/Kind/name`. */
  readonly id: string;
  readonly labels: Labels;
  /** Undefined where the object does not say, as for a Job or most custom resources. */
  readonly replicas: number | undefined;
}

const SCALED_KINDS = new Set(["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"]);
const ANY_NAMESPACE = "?";

/**
 * Indexes the workloads that a drain would evict. It does not report unknown values, because they matter only in a
 * namespace that has a budget.
 */
export class WorkloadIndex {
  private readonly byNamespace = new Multimap<Workload>();
  private readonly minReplicas = new Map<string, number>();
  private readonly uncertainNamespaces = new Set<string>();
  // A variable is compared as the text that it is written as, so that it does not put every other budget in doubt.
  private readonly namespacesWithVariables = new Set<string>();
  private readonly withVariableReplicas = new Set<string>();

  /** `onChange` is called with each namespace whose workloads change. */
  constructor(private readonly onChange: (namespace: string) => void) {}

  addPod({ owner, metadata, spec, isStatic }: Pod): void {
    const { root, kind, group } = owner;
    // A drain skips static pods and DaemonSets. An owned object's pods are counted with its owner.
    if (isStatic || kind === "DaemonSet" || spec.isPartial || isCopyOfOwner(root)) return;
    const namespace = rawNamespace(root);
    const known = labelsOf(metadata);
    const labels = known ?? writtenLabelsOf(metadata);
    const name = writtenAt(root.get("metadata", "name"));
    const replicas = root.get("spec", "replicas");
    if (!labels || namespace === ANY_NAMESPACE || name === UNKNOWN || writtenAt(replicas) === UNKNOWN) {
      this.uncertainNamespaces.add(namespace);
      return;
    }
    const id = `${namespace}/${kind}/${textOf(name)}`;
    if (replicas.isUnknown) this.withVariableReplicas.add(id);
    if (!known) this.namespacesWithVariables.add(namespace);
    if (root.get("metadata", "namespace").isUnknown) this.namespacesWithVariables.add(ANY_NAMESPACE);
    const defaultsToOne = group === "apps" || group === "" ? SCALED_KINDS.has(kind) || kind === "Pod" : false;
    this.byNamespace.add(namespace, {
      id,
      labels,
      replicas: typeof replicas.raw === "number" ? replicas.raw : defaultsToOne ? 1 : undefined,
    });
    this.onChange(namespace);
  }

  /** An autoscaler's minimum replaces the workload's own replica count. */
  addAutoscaler(manifest: Manifest): void {
    const isKeda = isScaledObject(manifest);
    if (!isKeda && !isKind(manifest, Kind.HorizontalPodAutoscaler)) return;
    const spec = manifest.root.get("spec");
    const fields = [
      spec.get("scaleTargetRef", "kind"),
      spec.get("scaleTargetRef", "name"),
      spec.get(isKeda ? "minReplicaCount" : "minReplicas"),
    ];
    const namespace = rawNamespace(manifest.root);
    if (namespace === ANY_NAMESPACE || fields.some((field) => writtenAt(field) === UNKNOWN)) {
      this.uncertainNamespaces.add(namespace);
      return;
    }
    const [kind, name, least] = fields.map((field) => textOf(writtenAt(field)) || undefined);
    const id = `${namespace}/${kind ?? "Deployment"}/${name ?? ""}`;
    // A workload that is scaled to zero has nothing to evict, so the worst case is one pod.
    if (fields[2]?.isUnknown) this.withVariableReplicas.add(id);
    else if (!spec.isPartial)
      this.minReplicas.set(id, Math.min(Math.max(1, Number(least ?? 1)), this.minReplicas.get(id) ?? Infinity));
    this.onChange(namespace);
  }

  isUncertain(namespace: string): boolean {
    return this.uncertainNamespaces.has(namespace) || this.uncertainNamespaces.has(ANY_NAMESPACE);
  }

  /** Whether a variable decides how many pods a budget has, or may give pods to one that selects none. */
  dependsOnVariable(namespace: string, selector: Selector, selectsAny: boolean): boolean {
    const { namespacesWithVariables: namespaces, withVariableReplicas: ids } = this;
    if (!selectsAny && (namespaces.has(namespace) || namespaces.has(ANY_NAMESPACE))) return true;
    return (
      ids.size > 0 && this.byNamespace.get(namespace).some(({ id, labels }) => ids.has(id) && matches(selector, labels))
    );
  }

  /** The workloads of a namespace, each at the fewest pods that it may have. */
  workloadsIn(namespace: string): Workload[] {
    return this.byNamespace
      .get(namespace)
      .map((workload) => ({ ...workload, replicas: this.minReplicas.get(workload.id) ?? workload.replicas }));
  }
}

function rawNamespace(root: Field): string {
  const namespace = writtenAt(root.get("metadata", "namespace"));
  return namespace === UNKNOWN ? ANY_NAMESPACE : textOf(namespace) || "default";
}

function writtenLabelsOf(metadata: Field): Labels | undefined {
  const labels = asWritten(writtenAt(metadata.get("labels")));
  if (holdsUnknown(labels)) return undefined;
  return isMap(labels) ? labels : {};
}

export function isScaledObject(manifest: GroupKind): boolean {
  return manifest.kind === "ScaledObject" && manifest.group === "keda.sh";
}
