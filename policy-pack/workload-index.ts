import { textOf, type Field } from "../kubernetes/field";
import { Kind } from "../kubernetes/kinds";
import { labelsOf, matches, type Labels, type Selector } from "../kubernetes/label-selector";
import { isCopyOfOwner, isKind, type Manifest } from "../kubernetes/manifest";
import type { Pod } from "../kubernetes/pods";
import { Multimap } from "../kubernetes/multimap";

export interface Workload {
  /** `namespace/Kind/name`. */
  readonly id: string;
  readonly labels: Labels;
  /** Undefined where the object does not say, as for a Job or most custom resources. */
  readonly replicas: number | undefined;
}

const SCALED_KINDS = new Set(["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"]);
const ANY_NAMESPACE = "?";
const FEW_ENOUGH_TO_SCAN = 4;

/**
 * The workloads that a drain would evict, searchable by selector without a scan. It reads unknowns silently, since
 * they matter only to whoever asks about their namespace.
 */
export class WorkloadIndex {
  private readonly byNamespace = new Multimap<Workload>();
  private readonly byLabel = new Map<string, Multimap<Workload>>();
  private readonly leastReplicas = new Map<string, number>();
  private readonly uncertainNamespaces = new Set<string>();

  addPod({ owner, metadata, spec, isStatic }: Pod): void {
    const { root, kind, group } = owner;
    // A drain passes over the first two. An owned object's pods are counted with its owner.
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
    this.byLabel.delete(namespace);
  }

  /** An autoscaler's floor replaces the workload's own count. */
  addAutoscaler(manifest: Manifest): void {
    const isKeda = manifest.kind === "ScaledObject" && manifest.group === "keda.sh";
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
    // Scaled to zero there is nothing to evict, so the hardest case is one pod.
    if (!spec.isPartial)
      this.leastReplicas.set(id, Math.min(Math.max(1, Number(least ?? 1)), this.leastReplicas.get(id) ?? Infinity));
  }

  isUncertain(namespace: string): boolean {
    return this.uncertainNamespaces.has(namespace) || this.uncertainNamespaces.has(ANY_NAMESPACE);
  }

  /** Each matching workload once, at the fewest pods that it may have. */
  select(namespace: string, selector: Selector): Workload[] {
    const fewest = new Map<string, Workload>();
    for (const workload of this.candidates(namespace, selector)) {
      if (!matches(selector, workload.labels)) continue;
      const replicas = this.leastReplicas.get(workload.id) ?? workload.replicas;
      const twin = fewest.get(workload.id);
      if (!twin || (replicas ?? Infinity) < (twin.replicas ?? Infinity))
        fewest.set(workload.id, { ...workload, replicas });
    }
    return [...fewest.values()];
  }

  /** Those with the rarest of the labels that the selector demands. */
  private candidates(namespace: string, selector: Selector): readonly Workload[] {
    let fewest = this.byNamespace.get(namespace);
    for (const { key, operator, values } of selector) {
      if (operator !== "In" || fewest.length <= FEW_ENOUGH_TO_SCAN) continue;
      const index = this.labelIndex(namespace);
      const lists = values.map((value) => index.get(`${key}=${value}`));
      if (lists.reduce((size, list) => size + list.length, 0) < fewest.length) fewest = lists.flat();
    }
    return fewest;
  }

  private labelIndex(namespace: string): Multimap<Workload> {
    let index = this.byLabel.get(namespace);
    if (!index) {
      this.byLabel.set(namespace, (index = new Multimap()));
      for (const workload of this.byNamespace.get(namespace)) {
        for (const [key, value] of Object.entries(workload.labels)) index.add(`${key}=${textOf(value)}`, workload);
      }
    }
    return index;
  }
}

function rawNamespace(root: Field): string {
  const namespace = root.get("metadata", "namespace");
  return namespace.isUnknown ? ANY_NAMESPACE : namespace.scalar() || "default";
}
