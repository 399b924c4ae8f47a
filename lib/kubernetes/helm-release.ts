import type { GroupKind } from "./manifest";

/** The type of the Secrets in which Helm stores releases. */
export const RELEASE_TYPE = "helm.sh/release.v1";

/** The kind of the summary that rules see in place of a release that Helm has stored. */
export const STORED_RELEASE: GroupKind = { group: "helm.sh", kind: "StoredRelease" };

/** The kind under which rules see the arguments of a Pulumi release whose chart could not be rendered. */
export const UNRENDERED_RELEASE: GroupKind = { group: "helm.sh", kind: "UnrenderedRelease" };

export interface StoredRelease {
  /** The namespace and name of the release, which all its revisions share. */
  readonly id: string;
  readonly revision: number;
  readonly isDeployed: boolean;
  /** Each type of object in its manifest. */
  readonly types: readonly { readonly apiVersion: string; readonly kind: string }[];
}

/** An upgrade reads the newest deployed revision, or the newest that failed if none was ever deployed. */
export const STATUSES_READ = ["deployed", "failed"];

export function takesPrecedence(one: StoredRelease, other: StoredRelease): boolean {
  return one.isDeployed === other.isDeployed ? one.revision > other.revision : one.isDeployed;
}
