import { textAt, type Values } from "../objects";
import type { RepositoryReference } from "../repositories";

/** Argo CD has one field for branches, tags and commits. These are the forms that are not taken for a branch. */
const TAG_OR_COMMIT = /^(?:[0-9a-f]{7,40}|[~^<>=\s]*v?\d+\.[\dx*].*|refs\/tags\/.*)$/;

export function repositoryAt(source: Values, revisionKey = "targetRevision"): RepositoryReference {
  const url = textAt(source, "repoURL");
  return { url, isPinned: TAG_OR_COMMIT.test(textAt(source, revisionKey)), isArtifact: url.startsWith("oci://") };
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
