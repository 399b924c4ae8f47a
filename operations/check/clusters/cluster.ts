import type { Project } from "../../../policy-pack/config/project";
import type { Subject } from "../../../policy-pack/engine/subject";
import type { Item } from "../../../policy-pack/inputs/input-error";

/** Objects that are judged together. */
export interface Cluster {
  /** Undefined for all that belongs to no overlay or cluster in particular. */
  readonly id: string | undefined;
  /** What findings call it. */
  readonly name: string | undefined;
  /** The clusters that are alternatives to it, as staging is to production. Nothing in them applies to it. */
  readonly rivals: ReadonlySet<Cluster>;
  /** A GitOps controller in another cluster sends it its objects. */
  readonly isDestination: boolean;
  /** Set for files that nothing lists. They may not be deployed, so they take facts from this cluster and give none. */
  readonly beside?: Cluster;
}

/** Says where the objects of one source are judged. */
export interface Placement {
  readonly home: Cluster;
  /** Flux or Argo CD deploys them, so they are known to be in that cluster. */
  readonly isGitOps: boolean;
  /** Undefined for an object that is judged only at home. */
  clustersOf?(subject: Subject): readonly Cluster[] | undefined;
}

export type Take = (item: Item, project: Project, placement: Placement) => void;

export const COMMON: Cluster = { id: undefined, name: undefined, rivals: new Set(), isDestination: false };

/** For a live cluster, and for an input that has no kustomization, chart or GitOps object. */
export const UNDIVIDED: Placement = { home: COMMON, isGitOps: false };
