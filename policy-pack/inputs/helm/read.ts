import { existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { realPathOf } from "../../../lib/util/paths";
import { truncatedList } from "../../../lib/util/wording";
import { peekDocument } from "../../../lib/util/yaml/peek-file";
import type { ChartSettings } from "../../config/render-settings";
import { notInspectedSubject, type Subject } from "../../engine/subject";
import type { Source } from "../files/sources";
import { isBlank, type Rendered } from "../rendered";
import { renderFailure, type RenderFailure } from "../renderer-errors";

/** The command's flags, which apply to every chart. */
export interface ChartOptions {
  readonly values: readonly string[];
  readonly namespace?: string;
}

/** Renders a chart once for each of its entries under `charts`, or once with its defaults if it has none. */
export async function renderReleasesOf(
  { path, isNamed, project }: Source,
  options: ChartOptions,
): Promise<(Rendered | RenderFailure)[]> {
  // A library chart has no objects of its own.
  if (!isNamed && peekDocument(join(path, "Chart.yaml"))?.get("type").text() === "library") return [];
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- A check of plain files starts sooner without it.
  const { renderRelease } = require("./release") as typeof import("./release");

  const listed = project.render.charts.filter((entry) => realPathOf(entry.path) === realPathOf(path));
  const releases = listed.length > 0 ? listed : [{ path }];
  const valuesAdvice = `Give it values under \`charts\` in plimsoll.yaml, or with --values.${describeValueFiles(path)}`;
  const results = releases.map(async (entry: ChartSettings, index) => {
    const result = await renderRelease({
      chart: path,
      release: entry.release ?? "release",
      namespace: options.namespace ?? entry.namespace ?? "default",
      project,
      file: path,
      valueFiles: entry.valueFiles?.map((name) => relative(".", name)),
      values: entry.values && [entry.values],
      lastValueFiles: options.values,
      valuesAdvice,
      apiVersions: entry.apiVersions,
      isApiListComplete: entry.apiVersions !== undefined,
    });
    if (result.status === "failed")
      return result.fix?.startsWith(valuesAdvice)
        ? { ...result, setting: "charts", needs: [{ setting: "charts", entry: path }] }
        : result;
    const gap = result.notInspected[0]?.contents.unreadable[0];
    // As with any path on the command line that holds no object, the check must not succeed.
    if (isNamed && gap && isBlank(result.text))
      return renderFailure("Nothing was checked", { file: path, cause: "the chart renders no object", fix: gap.fix });
    const hasOnlyDefaults = !isNamed && listed.length + options.values.length === 0;
    const notInspected = hasOnlyDefaults && !gap ? unusedValuesOf(path) : result.notInspected;
    return { ...result, notInspected, cluster: entry.cluster ?? clusterOf(path, releases, index) };
  });
  return Promise.all(results);
}

/** Entries with the same release and namespace cannot share a cluster, so each is judged as one of its own. */
function clusterOf(path: string, releases: readonly ChartSettings[], index: number): string | undefined {
  const keys = releases.map(({ release = "release", namespace = "default", cluster }) =>
    [release, namespace, cluster].join(),
  );
  if (keys.filter((key) => key === keys[index]).length === 1) return undefined;
  const file = releases[index]?.valueFiles?.at(-1);
  return `${path} #${index + 1}${file === undefined ? "" : ` (${relative(".", file)})`}`;
}

/** The files of values in a chart's folder other than its defaults. */
function valueFilesIn(chart: string, folders: readonly string[]): string[] {
  return folders.flatMap((folder) =>
    (existsSync(join(chart, folder, "/")) ? readdirSync(join(chart, folder)) : [])
      .map((name) => join(folder, name))
      .filter((file) => /values.*\.ya?ml$/.test(file) && file !== "values.yaml"),
  );
}

/** Such files are only suggested. Those in ci/ are for the chart's own tests, and may not be what is deployed. */
function describeValueFiles(chart: string): string {
  const files = valueFilesIn(chart, ["", "values", "ci"]);
  return files.length === 0 ? "" : ` The chart's folder has ${truncatedList(files)}.`;
}

/** A chart with values for its environments is not deployed with its defaults, and may render much more with those. */
function unusedValuesOf(chart: string): Subject[] {
  const files = valueFilesIn(chart, ["", "values"]).filter((file) => !/[xs]ample|schema|lint/i.test(file));
  if (files.length === 0) return [];
  return [
    notInspectedSubject(
      { kind: "Release", name: "release", file: join(chart, "Chart.yaml") },
      {
        reason: `The chart was judged only with its default values: its folder also has ${truncatedList(files)}.`,
        fix: "List the chart under `charts` in plimsoll.yaml, once for each set of values that it is deployed with.",
      },
    ),
  ];
}
