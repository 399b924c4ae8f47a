import { Multimap } from "../../../lib/util/multimap";
import { textAt } from "../../../lib/util/raw-values";
import type { Subject } from "../../../policy-pack/engine/subject";
import { keyOf, namesOf } from "../../../policy-pack/inputs/gitops/objects";
import { isClusterScoped } from "../../../policy-pack/inputs/object-subject";
import { COMMON, type Cluster, type Placement } from "./cluster";
import { findRivals, isWorkload, type Unit } from "./rivals";
import { distinctiveWords, nameOf, wordsOf } from "./words";

/** A cluster while it is being planned. */
class Node {
  readonly units: Unit[] = [];
  readonly rivals = new Set<Cluster>();
  /** The keys of its units' objects. */
  readonly declared = new Set<string>();
  readonly namespaces = new Set<string>();
  /** The namespaces in which Flux or Argo CD is known to run workloads in this very cluster. */
  readonly deployedNamespaces = new Set<string>();
  /** By namespace, the more specific clusters that use it. Objects of this one are judged as part of each. */
  readonly partOf = new Multimap<Node>();
  readonly cluster: Cluster;

  constructor(
    readonly words: readonly string[],
    { id, name, isDestination }: Omit<Cluster, "rivals">,
  ) {
    this.cluster = id === undefined ? COMMON : { id, name, isDestination, rivals: this.rivals };
  }

  add(unit: Unit): void {
    this.units.push(unit);
    for (const object of unit.objects) {
      const [kind, names] = [textAt(object, "kind"), namesOf(object)];
      const namespace = namespaceOf({ kind, ...names });
      this.declared.add(keyOf(kind, names));
      if (namespace === undefined) continue;
      this.namespaces.add(namespace);
      if (unit.isGitOps && isWorkload(object)) this.deployedNamespaces.add(namespace);
    }
  }
}

/**
 * Divides the input into clusters. Rivals are in different ones, and roots whose paths differ from their rivals' in the
 * same words are in the same one. All else is common, and is judged as part of each cluster that uses its namespace.
 */
export class ClusterPlan {
  private readonly common = new Node([], COMMON);
  /** The more words, the earlier. */
  private readonly nodes: Node[] = [];
  private readonly homes = new Map<Unit, Node>();
  private readonly apart = new Map<string, Cluster>();

  constructor(units: readonly Unit[]) {
    const rivals = findRivals(units);
    const wordSets = new Map(units.map((unit) => [unit, new Set(wordsOf(unit.destination ?? unit.path))]));
    const contested = new Multimap<Unit>();
    for (const [unit, all] of rivals) {
      // A cluster that deploys the same things to other clusters too is still one cluster.
      const relevant = [...all].filter(({ destination }) => destination === undefined || !unit.isGitOps);
      if (unit.destination !== undefined || relevant.length === 0) continue;
      contested.add(
        distinctiveWords(
          unit.path,
          relevant.flatMap((rival) => wordSets.get(rival) ?? []),
        ).join("/"),
        unit,
      );
    }
    for (const [id, members] of contested.entries()) {
      const words = id.split("/");
      const name = nameOf(
        words,
        members.map(({ path }) => path),
      );
      this.addNode(new Node(words, { id, name, isDestination: false }), members);
    }
    this.addDestinations(units, rivals);
    this.nodes.sort((a, b) => b.words.length - a.words.length);
    for (const unit of units) if (!this.homes.has(unit)) this.settle(unit, this.nodeOfPath(unit.path, unit.isGitOps));

    for (const [unit, all] of rivals) {
      const home = this.homeOf(unit);
      for (const other of [...all].map((rival) => this.homeOf(rival)))
        if (other !== home && ![home, other].includes(this.common)) home.rivals.add(other.cluster);
    }
    for (const outer of [this.common, ...this.nodes]) {
      for (const inner of this.nodes) {
        const isMoreSpecific =
          inner.words.length > outer.words.length && outer.words.every((word) => inner.words.includes(word));
        if (isMoreSpecific && !outer.rivals.has(inner.cluster) && !outer.cluster.isDestination)
          for (const namespace of inner.namespaces) outer.partOf.add(namespace, inner);
      }
    }
  }

  /** `below` is the kustomization or chart that a source is in, if that does not list it. */
  placementOf(source: Unit | string, below?: string): Placement {
    const [home, isGitOps] =
      typeof source === "string" ? [this.nodeOfPath(source), false] : [this.homeOf(source), source.isGitOps];
    if (below !== undefined && !home.cluster.isDestination)
      return { home: this.apartFrom(home.cluster, below), isGitOps };
    const clustersOf = ({ identity }: Subject) => {
      const namespace = namespaceOf(identity);
      if (namespace === undefined || home.partOf.get(namespace).length === 0) return undefined;
      // Declarations of a Namespace add up. For anything else, a cluster's own takes the place of a common one.
      const key = identity.kind === "Namespace" ? "" : keyOf(identity.kind, identity);
      const takes = (node: Node) => !node.declared.has(key) && !(isGitOps && node.cluster.isDestination);
      return [...new Set(nodesFor(home, namespace, takes))].map(({ cluster }) => cluster);
    };
    return { home: home.cluster, isGitOps, clustersOf };
  }

  private addDestinations(units: readonly Unit[], rivals: ReadonlyMap<Unit, ReadonlySet<Unit>>): void {
    const byName = new Multimap<Unit>();
    for (const unit of units) if (unit.destination !== undefined) byName.add(unit.destination, unit);
    for (const [name, members] of byName.entries()) {
      // A chart that the settings put in "prod" belongs with the overlays of that name.
      const namesake = this.nodes.find(
        ({ cluster }) => !cluster.isDestination && [cluster.id, cluster.name].includes(name),
      );
      const fits = (unit: Unit) => !unit.isGitOps && !namesake?.units.some((other) => rivals.get(unit)?.has(other));
      if (namesake && members.every(fits)) for (const unit of members) this.settle(unit, namesake);
      else this.addNode(new Node([name], { id: `to ${name}`, name, isDestination: true }), members);
    }
  }

  private addNode(node: Node, members: readonly Unit[]): void {
    this.nodes.push(node);
    for (const unit of members) this.settle(unit, node);
  }

  private settle(unit: Unit, node: Node): void {
    this.homes.set(unit, node);
    node.add(unit);
  }

  private homeOf(unit: Unit): Node {
    return this.homes.get(unit) ?? this.common;
  }

  private nodeOfPath(path: string, staysLocal = false): Node {
    if (this.nodes.length === 0) return this.common;
    const own = new Set(wordsOf(path));
    const fits = ({ words, cluster }: Node) =>
      words.every((word) => own.has(word)) && !(staysLocal && cluster.isDestination);
    return this.nodes.find(fits) ?? this.common;
  }

  private apartFrom(beside: Cluster, folder: string): Cluster {
    const id = JSON.stringify([beside.id, folder]);
    const cluster = this.apart.get(id) ?? { ...beside, id, beside };
    this.apart.set(id, cluster);
    return cluster;
  }
}

function nodesFor(node: Node, namespace: string, takes: (node: Node) => boolean): Node[] {
  const inner = node.partOf.get(namespace).filter(takes);
  const own = inner.length === 0 || node.deployedNamespaces.has(namespace) ? [node] : [];
  return [...own, ...inner.flatMap((one) => nodesFor(one, namespace, takes))];
}

/** The namespace that an object is in or is. Undefined for other cluster-wide objects, and for what has no name. */
function namespaceOf({ kind, namespace, name }: Subject["identity"]): string | undefined {
  if (!name || kind === "Namespace") return name || undefined;
  return isClusterScoped(kind) ? undefined : namespace || "default";
}
