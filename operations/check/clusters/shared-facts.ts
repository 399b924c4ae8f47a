import { Kind } from "../../../lib/kubernetes/kinds";
import { isKind, type Manifest } from "../../../lib/kubernetes/manifest";
import { enforcementOf, type PodSecurityLevel } from "../../../lib/kubernetes/pod-security/levels";
import { Multimap } from "../../../lib/util/multimap";
import type { Project } from "../../../policy-pack/config/project";
import type { Subject } from "../../../policy-pack/engine/subject";
import { SharedDefinitions } from "./shared-definitions";
import { UNDIVIDED, type Cluster, type Placement } from "./cluster";

interface Source {
  readonly project: Project;
  readonly placement: Placement;
  /** The clusters that it has been judged in. */
  readonly clusters: readonly Cluster[];
  readonly level?: PodSecurityLevel;
}

interface Fact extends Source {
  readonly subject: Subject;
}

/** What the objects of one cluster under one project use and declare. */
interface Needs {
  readonly namespaces: Map<string, "used" | "declared" | "labelled">;
  readonly clusterWide: Set<string>;
  /** The kinds of the objects whose group has a dot, as a custom resource's has. */
  readonly kinds: Set<string>;
}

/** The kinds outside any namespace that rules consult about other objects. */
const CLUSTER_WIDE =
  /^(?:(?:Storage|Device|Runtime)Class|CSIDriver|PersistentVolume|ClusterTrustBundle|ValidatingAdmissionPolicy(?:Binding)?|\w*(?:Cluster|Global|Admin)\w*NetworkPolicy)$/;

/**
 * Gives a cluster the Namespaces and other cluster-wide objects that it lacks, from any part of the input that is not
 * its rival. Between projects only Namespaces and CustomResourceDefinitions are shared. Those of the working folder apply
 * to every project. Another folder may describe another cluster, so it shares only Namespaces that enforce `restricted`.
 */
export class SharedFacts {
  private readonly namespaces = new Multimap<Fact>();
  private readonly clusterWide = new Multimap<Fact>();
  private readonly definitions = new SharedDefinitions<Source>();
  private readonly needs = new Map<Project, Map<Cluster, Needs>>();

  constructor(private readonly working: Project) {}

  add(subject: Subject, project: Project, placement: Placement, clusters: readonly Cluster[]): void {
    const [manifest] = subject.contents.manifests;
    const { kind, name = "", namespace = "default" } = subject.identity;
    if (manifest && isKind(manifest, Kind.Namespace)) {
      const { level } = enforcementOf(manifest);
      this.namespaces.add(name, { subject, project, placement, clusters, level });
      for (const { namespaces } of clusters.map((cluster) => this.needsOf(project, cluster)))
        if (namespaces.get(name) !== "labelled") namespaces.set(name, level ? "labelled" : "declared");
    } else if (manifest?.kind === "CustomResourceDefinition") {
      this.definitions.add(manifest, { project, placement, clusters });
    } else if (placement !== UNDIVIDED && manifest && isClusterWide(manifest)) {
      this.clusterWide.add(`${kind}/${name}`, { subject, project, placement, clusters });
      for (const cluster of clusters) this.needsOf(project, cluster).clusterWide.add(`${kind}/${name}`);
    } else {
      for (const cluster of clusters) {
        const { namespaces, kinds } = this.needsOf(project, cluster);
        if (manifest?.group.includes(".")) kinds.add(kind);
        if (!namespaces.has(namespace)) namespaces.set(namespace, "used");
      }
    }
  }

  /** These report no findings and are not counted, since they are judged where they belong. */
  *neededBy(project: Project): Generator<Subject> {
    for (const [cluster, { namespaces, clusterWide, kinds }] of this.needs.get(project) ?? []) {
      const lent = [...namespaces].flatMap(([name, state]) => {
        const fits = (fact: Fact) =>
          fact.project === project ? state !== "labelled" : state === "used" && this.crossesProjects(fact, cluster);
        return nearest(this.namespaces.get(name).filter(fits), cluster, project);
      });
      for (const [key, facts] of this.clusterWide.entries()) {
        if (clusterWide.has(key)) continue;
        lent.push(
          ...nearest(
            facts.filter((fact) => fact.project === project),
            cluster,
            project,
          ).slice(0, 1),
        );
      }
      const definitions = this.definitions.lentTo(project, kinds, (source) => this.crossesProjects(source, cluster));
      for (const subject of [...lent.map((fact) => fact.subject), ...definitions])
        yield { ...subject, cluster: cluster.id, isCopy: true, isContext: true, filter: () => () => undefined };
    }
  }

  private crossesProjects({ project, level, placement, clusters }: Source, cluster: Cluster): boolean {
    const isSameCluster = clusters.includes(cluster) && (cluster.id !== undefined || placement.isGitOps);
    return (project.base ?? project) === this.working || level === "restricted" || isSameCluster;
  }

  private needsOf(project: Project, cluster: Cluster): Needs {
    let byCluster = this.needs.get(project);
    if (!byCluster) this.needs.set(project, (byCluster = new Map<Cluster, Needs>()));
    let needs = byCluster.get(cluster);
    if (!needs) byCluster.set(cluster, (needs = { namespaces: new Map(), clusterWide: new Set(), kinds: new Set() }));
    return needs;
  }
}

/** A ClusterRole is how the input shows that a signer runs. */
function isClusterWide({ kind, root }: Manifest): boolean {
  if (kind === "ClusterRole") return JSON.stringify(root.get("rules").raw ?? []).includes('"signers"');
  return CLUSTER_WIDE.test(kind);
}

/** The facts that a cluster has not seen and may use. Those that are known to be in it rule out the others. */
function nearest(facts: readonly Fact[], cluster: Cluster, project: Project): Fact[] {
  const own = cluster.beside ?? cluster;
  const usable = facts.filter(({ placement: { home, isGitOps }, clusters, project: from }) => {
    if (clusters.includes(cluster)) return from !== project;
    if (home.beside || own.rivals.has(home)) return false;
    return home === own || !(isGitOps && (home.isDestination || own.isDestination));
  });
  const inside = usable.filter(({ clusters }) => own.id !== undefined && clusters.includes(own));
  return inside.length > 0 ? inside : usable;
}
