// What `helm dependency build` does, without writing into the chart's folder.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isWithin, realPathOf } from "../../../lib/util/paths";
import type { RenderSettings } from "../../config/render-settings";
import { CannotRender } from "../renderer-errors";
import { gitRootOf } from "../repository";
import { loadChart, refersElsewhere, withSubcharts, type Chart, type Dependency } from "./chart";
import { filesOf, isFolder, type ChartSource } from "./chart-files";
import { findRemoteChart } from "./remote-charts";
import { bestVersion } from "./versions";

/** A chart with the dependencies that its charts/ folder lacks. */
export interface CompleteChart {
  readonly source: ChartSource;
  readonly chart: Chart;
  readonly added: readonly (CompleteChart & { readonly dependency: Dependency })[];
}

const MAX_DEPENDENCIES = 500;

/** With `ignoresLock`, versions are chosen as `helm dependency update` chooses them. */
export async function withDependencies(
  top: ChartSource,
  settings: RenderSettings,
  { ignoresLock = false } = {},
): Promise<CompleteChart> {
  let count = 0;
  async function complete(source: ChartSource, above: readonly string[]): Promise<CompleteChart> {
    const chart = loadChart(source);
    if (!isFolder(source)) return { source, chart, added: [] };
    const folder = realPathOf(source);
    if (above.includes(folder)) throw new CannotRender({ cause: "charts depend on each other in a cycle" });

    const added = [];
    for (const dependency of chart.dependencies) {
      // With no repository, the dependency can only be in charts/, and Helm reports it.
      if (dependency.repository === "" || chart.subcharts.some(({ name }) => name === dependency.name)) continue;
      if (++count > MAX_DEPENDENCIES)
        throw new CannotRender({ cause: `the chart is past the limit of ${MAX_DEPENDENCIES} dependencies` });
      const wanted = ignoresLock ? { ...dependency, locked: undefined } : dependency;
      const found = await complete(await findDependency(wanted, folder, settings), [...above, folder]);
      // Helm would ignore the `condition` and the `alias` of a dependency whose version does not match.
      if (dependency.version !== undefined && bestVersion([found.chart.version], dependency.version) === undefined)
        throw new CannotRender({
          cause: `the dependency ${dependency.name} has the version ${found.chart.version}, and the chart asks for ${dependency.version}`,
          fix: "Change one of the two.",
        });
      added.push({ ...found, dependency });
    }
    return { source, chart, added };
  }
  return complete(top, []);
}

async function findDependency(dependency: Dependency, folder: string, settings: RenderSettings): Promise<ChartSource> {
  const { name, repository, version, locked = "" } = dependency;
  if (!repository.startsWith("file://")) {
    const pinned = bestVersion([locked], version ?? "*") ?? version;
    return findRemoteChart({ name, repository, version: pinned }, settings, { isDependency: true });
  }
  const path = realPathOf(resolve(folder, repository.slice("file://".length)));
  const root = gitRootOf(folder);
  if (root !== undefined && !isWithin(path, root)) {
    if (settings.buildDependencies) return path;
    throw new CannotRender({
      cause: `the dependency ${name} is in a folder outside the repository`,
      fix: "Set `helm.buildDependencies: true` in plimsoll.yaml to read it.",
      setting: "helm.buildDependencies",
      needs: [{ setting: "helm.buildDependencies" }],
    });
  }
  if (existsSync(join(path, "Chart.yaml"))) return path;
  throw new CannotRender({
    cause: `the dependency ${name} is meant to be in ${relative(".", path)}, which has no Chart.yaml`,
    fix: "Correct the path, or check out the Git submodule that holds it.",
  });
}

export function allCharts({ chart, added }: CompleteChart): Chart[] {
  return [...withSubcharts(chart), ...added.flatMap(allCharts)];
}

/** Writes the chart and its dependencies as plain files, with no links. */
export function writeChart({ source, added }: CompleteChart, destination: string): void {
  const write = (path: string, bytes: Buffer) => {
    mkdirSync(dirname(join(destination, path)), { recursive: true });
    writeFileSync(join(destination, path), bytes);
  };
  for (const [path, bytes] of filesOf(source)) {
    // kustomize has no way to pass --skip-schema-validation on to Helm.
    if (basename(path) !== "values.schema.json" || !refersElsewhere(bytes.toString())) write(path, bytes);
  }
  for (const [index, dependency] of added.entries()) {
    // A chart that is listed under several aliases must be there only once.
    const isSame = ({ chart }: CompleteChart) =>
      chart.name === dependency.chart.name && chart.version === dependency.chart.version;
    if (added.findIndex(isSame) === index) writeChart(dependency, join(destination, "charts", `dependency-${index}`));
  }
}

/** The path that Helm can render. A chart that is not on disk as a whole is written into the scratch folder. */
export function pathForHelm(complete: CompleteChart, scratch: string): string {
  const { source, added } = complete;
  if (added.length > 0) writeChart(complete, join(scratch, "chart"));
  else if (typeof source === "string") return resolve(source);
  else writeFileSync(join(scratch, "chart"), source);
  return join(scratch, "chart");
}

/** Where the user finds a file that Helm names by its path in a chart's folder. */
export function fileInChart(folder: string, { added }: CompleteChart, path: string): string {
  const [, name, below = ""] = /^charts\/([^/]+)\/(.+)/.exec(path) ?? [];
  const local = added.find(({ dependency }) => (dependency.alias ?? dependency.name) === name);
  return local && isFolder(local.source) ? fileInChart(relative(".", local.source), local, below) : join(folder, path);
}
