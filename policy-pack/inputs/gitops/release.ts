import { Multimap } from "../../../lib/util/multimap";
import { isFolder, realPathOf } from "../../../lib/util/paths";
import { textAt } from "../../../lib/util/raw-values";
import { peekText } from "../../../lib/util/yaml/peek-file";
import { renderRelease, type ReleaseRequest } from "../helm/release";
import type { Deployment } from "./deployment";
import { OR_EXCEPT } from "./not-followed";
import { namesOf, parseRendered, parseValue, type SourceObject } from "./objects";

export type Release = Omit<ReleaseRequest, "project" | "file" | "line">;

/** The objects have no default namespace yet, since a post-renderer sees them without one. */
export async function renderChart(deployment: Deployment, release: Release): Promise<readonly SourceObject[]> {
  const { chart, values = [], set = [], valueFiles = [] } = release;
  const folder = typeof chart === "string" && isFolder(chart) ? chart : undefined;
  const { file, position } = deployment.object;
  const project = folder === undefined ? deployment.object.project : deployment.enter(folder);
  const given = [...values.map((one) => (typeof one === "string" ? parseValue(one) : one)), set];
  if (holdsUnknownValue(given) || valueFiles.some(isEncrypted)) deployment.gaps.push(UNKNOWN_VALUE);

  // With values missing, a failure may be ours. The chart is then still judged with its defaults.
  const isError = folder !== undefined && deployment.gaps.length === 0 && !deployment.owner.hasOnlyDefaults;
  const result = await renderRelease({ ...release, project, file, line: position?.line });
  if (result.status === "failed" && result.isUnavailable) deployment.lacksChart = true;
  if (folder !== undefined && (result.status === "done" || isError)) deployment.reach([folder, ...valueFiles]);
  const objects = deployment.take(parseRendered(deployment.requireRendered(result, isError), project));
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
  isAboutValues: true,
  reason:
    "One of its chart's values is encrypted or is a variable that the input does not set, so the chart may render other objects.",
  fix: `Add the value's source to the input, or ${OR_EXCEPT}`,
};

const isEncrypted = (file: string) => peekText(file).includes("ENC[AES256_GCM,");

/** A template may branch on a whole value. One that is only partly unknown, such as a host name, is just copied. */
function holdsUnknownValue(value: unknown): boolean {
  if (typeof value === "string") return /^(?:\$\{\w+\}$|ENC\[)/.test(value);
  return typeof value === "object" && value !== null && Object.values(value).some(holdsUnknownValue);
}
