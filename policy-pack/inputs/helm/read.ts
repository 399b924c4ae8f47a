import { existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { realPathOf } from "../../../lib/util/paths";
import { truncatedList } from "../../../lib/util/wording";
import { peekDocument } from "../../../lib/util/yaml/peek-file";
import type { ChartSettings } from "../../config/render-settings";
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
    if (result.status === "failed") return result;
    const gap = result.notInspected[0]?.contents.unreadable[0];
    // As with any path on the command line that holds no object, the check must not succeed.
    if (isNamed && gap && isBlank(result.text))
      return renderFailure("Nothing was checked", { file: path, cause: "the chart renders no object", fix: gap.fix });
    return { ...result, cluster: entry.cluster ?? clusterOf(path, releases, index) };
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

/** Such files are only suggested. Those in ci/ are for the chart's own tests, and may not be what is deployed. */
function describeValueFiles(chart: string): string {
  const files = ["", "ci"].flatMap((folder) =>
    (existsSync(join(chart, folder, "/")) ? readdirSync(join(chart, folder)) : [])
      .filter((name) => /values.*\.ya?ml$/.test(name) && join(folder, name) !== "values.yaml")
      .map((name) => join(folder, name)),
  );
  return files.length === 0 ? "" : ` The chart's folder has ${truncatedList(files)}.`;
}
