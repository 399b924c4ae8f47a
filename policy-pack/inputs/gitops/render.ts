// Reads, builds and renders the sources of a deployment.
import { dirname, join } from "node:path";
import { isMap, textOf } from "../../../lib/util/field";
import { memoizer } from "../../../lib/util/memoize";
import { Multimap } from "../../../lib/util/multimap";
import { realPathOf } from "../../../lib/util/paths";
import { openFile, itemsInFile } from "../files/read";
import { isFolder } from "../files/sources";
import { isYtt } from "../files/templates";
import { renderRelease, type ReleaseRequest } from "../helm/release";
import { buildKustomization } from "../kustomize/build";
import type { Rendered } from "../rendered";
import type { RenderFailure } from "../renderer-errors";
import type { Deployment } from "./deployment";
import { NotFollowed, OR_EXCEPT } from "./not-followed";
import { listAt, mapAt, merged, namesOf, parseRendered, parseTexts, textAt, withValue } from "./objects";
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
  const parsed = parsedFiles(deployment.run, path, () => {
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
  const result = await builds(deployment.run, JSON.stringify(build), () => buildKustomization({ ...build, project }));
  const objects = deployment.take(parseRendered(requireRendered(deployment, result), project));
  const [prefix, suffix] = [textAt(build.overlay, "namePrefix"), textAt(build.overlay, "nameSuffix")];
  if (!prefix && !suffix) return objects;
  return objects.map((object) => {
    const { name, namespace } = namesOf(object.value);
    const isChanged = name.startsWith(prefix) && name.endsWith(suffix);
    return isChanged
      ? { ...object, writtenAs: { namespace, name: name.slice(prefix.length, name.length - suffix.length) } }
      : object;
  });
}

const POSITION = "plimsoll.internal/position";

/** Applies an overlay to objects that were already read. Each keeps the file and the lines that it came from. */
export async function transform(
  deployment: Deployment,
  objects: readonly SourceObject[],
  build: Build,
): Promise<readonly SourceObject[]> {
  if (!build.overlay) return objects;
  reachOverlay(deployment, build);
  const text = objects
    .map(({ value }, index) =>
      JSON.stringify(merged(value, { metadata: { annotations: { [POSITION]: String(index) } } })),
    )
    .join("\n---\n");
  const { file, project } = deployment.object;
  const result = requireRendered(deployment, await buildKustomization({ ...build, text, file, project }));
  return deployment.take(parseRendered(result, project)).map((output) => {
    const { annotations, ...metadata } = mapAt(output.value, "metadata");
    const { [POSITION]: index, ...rest } = isMap(annotations) ? annotations : {};
    const input = index === undefined ? undefined : objects[Number(index)];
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

export type Release = Omit<ReleaseRequest, "project" | "file" | "line">;

/** The objects have no default namespace yet, since a post-renderer sees them without one. */
export async function renderChart(deployment: Deployment, release: Release): Promise<readonly SourceObject[]> {
  const { chart, values = [], set = [], valueFiles = [] } = release;
  const folder = typeof chart === "string" && isFolder(chart) ? chart : undefined;
  const { file, position } = deployment.object;
  const project = folder === undefined ? deployment.object.project : deployment.enter(folder);
  if ([...values, ...set.map(({ value }) => value)].some(holdsUnknownValue)) deployment.gaps.push(UNKNOWN_VALUE);

  const result = await renderRelease({ ...release, project, file, line: position?.line });
  // With values missing, a failure may be ours. The chart is then still judged with its defaults.
  const isError = folder !== undefined && deployment.gaps.length === 0;
  if (folder !== undefined && (result.status === "done" || isError)) deployment.reach([folder, ...valueFiles]);
  const objects = deployment.take(parseRendered(requireRendered(deployment, result, isError), project));
  if (folder === undefined || project.settings.exceptions.length === 0) return objects;
  const alone = await renderRelease({ chart, release: "release", namespace: "default", project, file: folder });
  return alone.status === "done" ? withNamesOf(parseRendered(alone, project).objects, objects) : objects;
}

/** An exception that was written for a chart alone knows an object by the names that its template then gives it. */
function withNamesOf(alone: readonly SourceObject[], objects: readonly SourceObject[]): SourceObject[] {
  const templateOf = ({ file, value }: SourceObject) => `${realPathOf(file)}\0${textAt(value, "kind")}`;
  const [before, after] = [new Multimap<SourceObject>(), new Multimap<SourceObject>()];
  for (const object of alone) before.add(templateOf(object), object);
  for (const object of objects) after.add(templateOf(object), object);
  return objects.map((object) => {
    const [[only, another], [, second]] = [before.get(templateOf(object)), after.get(templateOf(object))];
    if (!only || another || second) return object;
    const { name, namespace } = namesOf(only.value);
    return { ...object, writtenAs: { name, namespace: namespace || "default" } };
  });
}

const UNKNOWN_VALUE = {
  reason:
    "One of its chart's values is encrypted or is a variable that the input does not set, so the chart may render other objects.",
  fix: `Add the value's source to the input, or ${OR_EXCEPT}`,
};

/** A template may branch on a whole value. One that is only partly unknown, such as a host name, is just copied. */
function holdsUnknownValue(value: unknown): boolean {
  if (typeof value === "string")
    return /^\$\{\w+\}$|ENC\[AES256_GCM,|^[ \t]*[\w.-]+: *["']?\$\{\w+\}["']?$/m.test(value);
  return typeof value === "object" && value !== null && Object.values(value).some(holdsUnknownValue);
}

/** A source in the repository that does not render is an error, as it is when nothing deploys it. */
function requireRendered(deployment: Deployment, result: Rendered | RenderFailure, isError = true): Rendered {
  if (result.status === "done") return result;
  const { file, line, message, cause, fix = `Correct that, or ${OR_EXCEPT}` } = result;
  if (isError && !result.isUnavailable)
    deployment.others.push({ item: { file, line, message }, project: deployment.object.project });
  throw new NotFollowed(`What it deploys was not rendered: ${cause}.`, fix);
}
