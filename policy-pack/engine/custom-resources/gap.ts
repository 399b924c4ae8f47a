/** Something that a custom resource deploys or configures, and that no rule has seen. */
export interface Gap {
  readonly reason: string;
  readonly fix: string;
  /** Its result is objects in the cluster, which a check of a live cluster reads directly. */
  readonly showsInCluster?: boolean;
}
