import { textAt } from "../../../../lib/util/raw-values";
import { type Values } from "../objects";
import type { RepositoryReference } from "../repositories";

export function repositoryAt(source: Values, revisionKey = "targetRevision"): RepositoryReference {
  const url = textAt(source, "repoURL");
  return { url, revision: textAt(source, revisionKey), isArtifact: url.startsWith("oci://") };
}

/** A source's folder on this machine. */
export interface SourceFolder {
  /** The real path of the repository's root. */
  readonly root: string;
  /** From that root. */
  readonly path: string;
  /** From the working folder. */
  readonly folder: string;
}
