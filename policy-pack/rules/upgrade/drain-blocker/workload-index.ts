import { textOf, type Field } from "../../../../lib/util/field";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { labelsOf, type Labels } from "../../../../lib/kubernetes/label-selector";
import { isCopyOfOwner, isKind, type Manifest } from "../../../../lib/kubernetes/manifest";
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

  /** `onChange` is called with each namespace whose workloads change. */
  constructor(private readonly onChange: (namespace: string) => void) {}

  addPod({ owner, metadata, spec, isStatic }: Pod): void {
    const { root, kind, group } = owner;
    // A drain skips static pods and DaemonSets. An owned object's pods are counted with its owner.
    if (isStatic || kind === "DaemonSet" || spec.isPartial || isCopyOfOwner(root)) return;
    const namespace = rawNamespace(root);
    const labels = labelsOf(metadata);
    const [name, replicas] = [root.get("metadata", "name"), root.get("spec", "replicas")];
    if (!labels || namespace === ANY_NAMESPACE || name.isUnknown || replicas.isUnknown) {
      this.uncertainNamespaces.add(namespace);
      return;
    }
    const defaultsToOne = group === "apps" || group === "" ? SCALED_KINDS.has(kind) || kind === "Pod" : false;
    this.byNamespace.add(namespace, {
      id: `${namespace}/${kind}/${textOf(name.raw)}`,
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
    if (namespace === ANY_NAMESPACE || fields.some((field) => field.isUnknown)) {
      this.uncertainNamespaces.add(namespace);
      return;
    }
    const [kind, name, least] = fields.map((field) => field.scalar());
    const id = `${namespace}/${kind ?? "Deployment"}/${name ?? ""}`;
    // A workload that is scaled to zero has nothing to evict, so the worst case is one pod.
    if (!spec.isPartial)
      this.minReplicas.set(id, Math.min(Math.max(1, Number(least ?? 1)), this.minReplicas.get(id) ?? Infinity));
    this.onChange(namespace);
  }

  isUncertain(namespace: string): boolean {
    return this.uncertainNamespaces.has(namespace) || this.uncertainNamespaces.has(ANY_NAMESPACE);
  }

  /** The workloads of a namespace, each at the fewest pods that it may have. */
  workloadsIn(namespace: string): Workload[] {
    return this.byNamespace
      .get(namespace)
      .map((workload) => ({ ...workload, replicas: this.minReplicas.get(workload.id) ?? workload.replicas }));
  }
}

function rawNamespace(root: Field): string {
  const namespace = root.get("metadata", "namespace");
  return namespace.isUnknown ? ANY_NAMESPACE : namespace.scalar() || "default";
}

export function isScaledObject(manifest: Manifest): boolean {
  return manifest.kind === "ScaledObject" && manifest.group === "keda.sh";
}
