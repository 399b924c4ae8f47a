import { join, posix } from "node:path";
import { textOf } from "../../../../lib/util/field";
import { isFolder, realPathOf } from "../../../../lib/util/paths";
import { listAt, mapAt, textAt } from "../../../../lib/util/raw-values";
import { isChart, isKustomization } from "../../files/sources";
import { kustomizationIn } from "../../kustomize/kustomization-file";
import type { Deployment } from "../deployment";
import { entriesBelow } from "../folders";
import { NotFollowed } from "../not-followed";
import { type SourceObject, type Values } from "../objects";
import { buildFolder, overlayOf, readManifest, transform, type Build } from "../build";
import { pathIn, requirePathIn } from "../repositories";
import { withTargetNamespace } from "../target-namespace";
import { patchFieldsOf } from "./patches";
import { missingVariableSources, withCommonMetadata, withVariables } from "./post-build";
import { sourceIgnore } from "./source-ignore";
import { destinationOf, lacksSource, locateSource, type SourcePath } from "./sources";

/** A suspended Kustomization is followed too, since it deploys the same objects when it is resumed. */
export async function followKustomization(deployment: Deployment): Promise<void> {
  const { spec } = deployment;
  const source = locateSource(deployment, spec.sourceRef, textAt(spec, "path"));
  const folder = requirePathIn(source.root, source.path);
  if (!isFolder(folder))
    throw new NotFollowed("Its path is a file, and Flux takes only a folder.", "Correct the path.");
  deployment.enter(folder);

  const components = listAt(spec, "components")
    .map(textOf)
    .filter((path) => spec.ignoreMissingComponents !== true || pathIn(source.root, source.path, path) !== undefined);
  const { namePrefix, nameSuffix } = spec;
  const images = listAt(spec, "images").map((image) => withOwnImage(mapAt(image), folder));
  const overlay = overlayOf({ ...patchFieldsOf(spec), images, components, namePrefix, nameSuffix });
  const build = { folder, overlay, repository: source.root, anyFileInRepository: true };
  const objects = isKustomization(folder)
    ? await buildFolder(deployment, build)
    : await buildPlainFolder(deployment, source, build);

  const placed = withTargetNamespace(objects, textAt(spec, "targetNamespace"));
  deployment.deploy(withCommonMetadata(deployment, withVariables(deployment, placed)), destinationOf(deployment));
}

/** Flux keeps the part of the kustomization's own entry for an image that its own entry does not set. */
function withOwnImage(image: Values, folder: string): Values {
  const own = mapAt(
    listAt(kustomizationIn(folder)?.root.raw, "images").find((entry) => textAt(entry, "name") === image.name),
  );
  return { ...((image.newTag ?? image.digest) ? { newName: own.newName } : own), ...image };
}

/** How much it lacks that another Kustomization may yet deploy. Secrets count least, since few are in Git. */
export function missingReferences(deployment: Deployment): number {
  const variables = missingVariableSources(deployment).map((entry) => (textAt(entry, "kind") === "Secret" ? 1 : 5));
  return variables.reduce(
    (sum: number, weight) => sum + weight,
    lacksSource(deployment, deployment.spec.sourceRef) ? 5 : 0,
  );
}

/** Without a kustomization.yaml, Flux takes each YAML file below the folder, and each kustomization there as a whole. */
async function buildPlainFolder(
  deployment: Deployment,
  source: SourcePath,
  build: Build,
): Promise<readonly SourceObject[]> {
  const { root, path } = source;
  const ignores = sourceIgnore(source);
  const isIgnored = (entry: string) => ignores(posix.join("/", path, entry).slice(1));
  // A chart's templates are not YAML, so a repository that has one here must be leaving it out by other means.
  const enters = (entry: string) => ![isKustomization, isChart].some((is) => is(join(build.folder, entry)));

  const isBuildable = (folder: string) =>
    deployment.run.kustomizations.listingOf(realPathOf(folder))?.isComponent === false;
  const entries = [...entriesBelow(build.folder, enters)].flatMap((entry) => {
    const isWanted = entry.isFolder
      ? isBuildable(join(root, path, entry.path)) && !isIgnored(`${entry.path}/kustomization.yaml`)
      : /\.ya?ml$/.test(entry.path) && !isIgnored(entry.path);
    const found = isWanted ? pathIn(root, path, entry.path) : undefined;
    return found === undefined ? [] : { ...entry, path: found };
  });
  const parts: (readonly SourceObject[])[] = entries.map(() => []);
  await Promise.all(
    entries.map((entry, index) =>
      deployment.attempt(
        async () => {
          const inner = { ...build, folder: entry.path, overlay: undefined };
          parts[index] = entry.isFolder ? await buildFolder(deployment, inner) : readManifest(deployment, entry.path);
        },
        { isSource: false },
      ),
    ),
  );
  const kustomizations = entries.flatMap(({ path: folder, isFolder: isBuilt }, index) =>
    isBuilt && parts[index]?.length ? { folder, objects: parts[index] } : [],
  );
  return transform(deployment, parts.flat(), build, kustomizations);
}
