// Reads the files of a deployment, and builds its kustomizations.
import { dirname, join } from "node:path";
import { isMap, textOf } from "../../../lib/util/field";
import { memoizer } from "../../../lib/util/memoize";
import { listAt, mapAt, textAt } from "../../../lib/util/raw-values";
import type { Names } from "../../engine/finding";
import { openFile, itemsInFile } from "../files/read";
import { isYtt } from "../files/templates";
import { buildKustomization } from "../kustomize/build";
import type { Rendered } from "../rendered";
import type { RenderFailure } from "../renderer-errors";
import type { Deployment } from "./deployment";
import { keyOf, keyOfObject, merged, namesOf, parseRendered, parseTexts, withValue } from "./objects";
import type { Parsed, SourceObject, Values } from "./objects";

/** Where kustomize runs, and which fields a controller adds to the kustomization there. */
export interface Build {
  readonly folder: string;
  readonly overlay?: Values;
  /** The real path of the repository, any of whose files the build may read. */
  readonly repository?: string;
  readonly anyFileInRepository?: boolean;
}

/** The fields that are set. Undefined if none is, so that the plain build can be used. */
export function overlayOf(fields: Values): Values | undefined {
  const isSet = (value: unknown) => (typeof value === "object" ? Object.keys(value ?? {}).length > 0 : Boolean(value));
  const entries = Object.entries(fields).filter(([, value]) => isSet(value));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

const parsedFiles = memoizer<Parsed>();

export function readManifest(deployment: Deployment, path: string): readonly SourceObject[] {
  const project = deployment.projectOf(dirname(path));
  if (deployment.isIgnored(path, project)) return [];
  deployment.reach([path]);
  const parsed = parsedFiles(project, path, () => {
    const file = openFile({ path, isNamed: false, project });
    if (!("text" in file)) return parseTexts([], project, [file]);
    const found = isYtt(file.text) ? undefined : parseTexts([file], project);
    return found?.objects.length ? found : parseTexts([], project, [...itemsInFile(file)]);
  });
  return deployment.take(parsed);
}

const builds = memoizer<Promise<Rendered | RenderFailure>>();

export async function buildFolder(deployment: Deployment, build: Build): Promise<readonly SourceObject[]> {
  const project = deployment.enter(build.folder);
  deployment.reach(deployment.run.kustomizations.treeOf(build.folder));
  reachOverlay(deployment, build);
  const result = await builds(project, JSON.stringify(build), () => buildKustomization({ ...build, project }));
  const objects = deployment.take(parseRendered(deployment.requireRendered(result), project));
  if (!build.overlay?.namePrefix && !build.overlay?.nameSuffix) return objects;
  return objects.map((object) => ({ ...object, writtenAs: namesBefore(build, object) }));
}

/** An object's names without the overlay's prefix and suffix. */
function namesBefore({ overlay }: Build, { value }: SourceObject): Names {
  const [prefix, suffix] = [textAt(overlay, "namePrefix"), textAt(overlay, "nameSuffix")];
  const { name, namespace } = namesOf(value);
  const isChanged = name.startsWith(prefix) && name.endsWith(suffix);
  return { namespace, name: isChanged ? name.slice(prefix.length, name.length - suffix.length) : name };
}

const POSITION = "plimsoll.internal/position";

/**
 * Applies an overlay to objects that were already read. Each keeps the file and the lines that it came from.
 * The `kustomizations` among them are built again, since a patch also selects an object by a name that it had earlier.
 */
export async function transform(
  deployment: Deployment,
  objects: readonly SourceObject[],
  build: Build,
  kustomizations: readonly { folder: string; objects: readonly SourceObject[] }[] = [],
): Promise<readonly SourceObject[]> {
  if (!build.overlay || (objects.length === 0 && !build.overlay.components)) return objects;
  reachOverlay(deployment, build);
  const built = new Set(kustomizations.flatMap((one) => one.objects));
  const plain = objects.filter((object) => !built.has(object));
  const text = plain
    .map(({ value }, index) =>
      JSON.stringify(merged(value, { metadata: { annotations: { [POSITION]: String(index) } } })),
    )
    .join("\n---\n");
  const { file } = deployment.object;
  const files = kustomizations.map(({ folder }) => folder);
  const project = files.length > 0 ? deployment.projectOf(build.folder) : deployment.object.project;
  const result = deployment.requireRendered(await buildKustomization({ ...build, text, files, file, project }));
  const reported = new Set(deployment.others.flatMap(({ item }) => ("identity" in item ? item.identity.file : [])));
  const notInspected = result.notInspected.filter(({ identity }) => !reported.has(identity.file));
  const builtAs = new Map([...built].map((object) => [keyOfObject(object), object]));
  return deployment.take(parseRendered({ ...result, notInspected }, project)).map((output) => {
    const { annotations, ...metadata } = mapAt(output.value, "metadata");
    const { [POSITION]: index, ...rest } = isMap(annotations) ? annotations : {};
    const input =
      index === undefined ? builtAs.get(keyOf(output.value.kind, namesBefore(build, output))) : plain[Number(index)];
    const value = {
      ...output.value,
      metadata: Object.keys(rest).length > 0 ? { ...metadata, annotations: rest } : metadata,
    };
    return input ? withValue(input, value) : output;
  });
}

function reachOverlay(deployment: Deployment, { folder, overlay }: Build): void {
  for (const component of listAt(overlay, "components"))
    deployment.reach(deployment.run.kustomizations.treeOf(join(folder, textOf(component))));
  deployment.reach(
    listAt(overlay, "patches").flatMap((patch) => (textAt(patch, "path") ? join(folder, textAt(patch, "path")) : [])),
  );
}
