import { posix } from "node:path";
import { isMap } from "../../../../lib/util/field";
import { listAt, mapAt, textAt } from "../../../../lib/util/raw-values";
import type { Deployment } from "../deployment";
import { NotFollowed } from "../not-followed";
import { namesOf, type Values } from "../objects";
import { isSourceOfInstance } from "../flux-instance";

/** Where a source's files are on this machine. */
export interface SourcePath {
  /** The real path of the repository's root. */
  readonly root: string;
  /** From that root. */
  readonly path: string;
  /** The source's own patterns for files to leave out. */
  readonly ignore: string;
}

const BOOTSTRAP = "flux-system";

export function findSource(deployment: Deployment, reference: unknown, namespace = ""): Values | undefined {
  return deployment.find(
    textAt(reference, "kind"),
    textAt(reference, "name"),
    textAt(reference, "namespace") || namespace,
  );
}

/** Whether an object that is not deployed yet could say more about this source. */
export function lacksSource(deployment: Deployment, reference: unknown): boolean {
  if (!isMap(reference) || reference.name === BOOTSTRAP) return false;
  return !(reference.kind === "ExternalArtifact"
    ? findArtifact(deployment, reference)
    : findSource(deployment, reference));
}

/** Locates a path in the source that a `sourceRef` names. `namespace` is that of the object which has the reference. */
export function locateSource(deployment: Deployment, reference: unknown, path: string, namespace = ""): SourcePath {
  const [kind, name] = [textAt(reference, "kind"), textAt(reference, "name")];
  const artifact = kind === "ExternalArtifact" ? findArtifact(deployment, reference) : undefined;
  if (artifact) return locateInArtifact(deployment, artifact, path);

  const found = findSource(deployment, reference, namespace);
  const spec = mapAt(found, "spec");
  const isGit = kind === "GitRepository";
  const isBootstrap = name === BOOTSTRAP || name === "" || isSourceOfInstance(found);
  const source = {
    url: textAt(spec, "url"),
    source: `${kind}/${name}`,
    isBootstrap,
    revision: isGit ? revisionOf(spec, isBootstrap) : undefined,
    isArtifact: !isGit && kind !== "",
  };
  const included = listAt(spec, "include").find((entry) => below(path, includedAt(entry)) !== undefined);
  if (included === undefined) return { root: deployment.locate(source, path), path, ignore: textAt(spec, "ignore") };

  const inner = mapAt(
    findSource(deployment, { kind, name: textAt(included, "repository", "name") }, namespace),
    "spec",
  );
  const from = posix.join(textAt(included, "fromPath"), below(path, includedAt(included)) ?? "");
  const other = {
    url: textAt(inner, "url"),
    source: `${kind}/${textAt(included, "repository", "name")}`,
    revision: revisionOf(inner),
  };
  return { root: deployment.locate(other, from), path: from, ignore: textAt(inner, "ignore") };
}

/** The bootstrap source's branch is the one that its own file is on. */
function revisionOf(spec: Values, isBootstrap = false): string | undefined {
  const revisions = ["commit", "name", "semver", "tag", "branch"].map((key) => textAt(spec, "ref", key));
  const revision = revisions.find(Boolean);
  const isBranch = revision === revisions.at(-1) || revision?.startsWith("refs/heads/");
  return isBootstrap && isBranch ? undefined : revision;
}

const includedAt = (entry: unknown) => textAt(entry, "toPath") || textAt(entry, "repository", "name");

/** The rest of a path that is in or below a folder. */
function below(path: string, folder: string): string | undefined {
  const rest = posix.relative(posix.join("/", folder), posix.join("/", path));
  return rest.startsWith("..") ? undefined : rest;
}

interface Artifact {
  readonly generator: Values;
  readonly copies: readonly unknown[];
}

function findArtifact(deployment: Deployment, reference: unknown): Artifact | undefined {
  for (const generator of deployment.run.catalog.all(deployment, "ArtifactGenerator")) {
    const artifact = listAt(generator, "spec", "artifacts").find(
      (one) => textAt(one, "name") === textAt(reference, "name"),
    );
    if (artifact) return { generator, copies: listAt(artifact, "copy") };
  }
  return undefined;
}

/** An ArtifactGenerator copies folders of other sources. The path is traced back if one whole folder supplies it. */
function locateInArtifact(deployment: Deployment, { generator, copies }: Artifact, path: string): SourcePath {
  const targetOf = (copy: unknown) => textAt(copy, "to").replace("@artifact", "");
  const [copy, another] = copies.filter(
    (one) => (below(path, targetOf(one)) ?? below(targetOf(one), path)) !== undefined,
  );
  const [, alias, folder] = /^@([^/]+)\/((?:[^*?[{]*\/)?)\*\*$/.exec(textAt(copy, "from")) ?? [];
  const source = listAt(generator, "spec", "sources").find((one) => textAt(one, "alias") === alias);
  const rest = below(path, targetOf(copy));
  if (another || folder === undefined || rest === undefined || !source || textAt(source, "kind") === "ExternalArtifact")
    throw new NotFollowed("Its source is an artifact that is put together from several folders or single files.");
  return locateSource(deployment, source, posix.join(folder, rest), namesOf(generator).namespace);
}

/** Flux sends the objects to another cluster if it is given a kubeconfig, whose name then stands for that cluster. */
export function destinationOf({ spec, namespace, destination }: Deployment): string | undefined {
  const name = textAt(spec, "kubeConfig", "secretRef", "name") || textAt(spec, "kubeConfig", "configMapRef", "name");
  return name ? [namespace, name.replace(/-kubeconfig$/, "")].filter(Boolean).join("/") : destination;
}
