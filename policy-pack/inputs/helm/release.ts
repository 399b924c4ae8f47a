import { existsSync, writeFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { memoizer } from "../../../lib/util/memoize";
import { withScratchFolder } from "../../../lib/util/scratch-file";
import { notInspectedSubject } from "../../engine/subject";
import { isBlank, type Rendered } from "../rendered";
import { CannotRender, detailsOf, programError, type RenderFailure } from "../renderer-errors";
import { withRenderSlot } from "../renderer-process";
import { filesOf, isFolder, type ChartSource } from "./chart-files";
import { allCharts, fileInChart, pathForHelm, withDependencies, writeChart, type CompleteChart } from "./dependencies";
import { setFlags } from "./flags";
import { CHECK_VALUES, helmFailure, releaseFailure } from "./release-failure";
import type { ReleaseRequest } from "./release-request";
import { findRemoteChart, parseArchiveAddress, parseOciReference } from "./remote-charts";
import { renderChart, type ChartResult } from "./render";
import { gapIn } from "./skipped-branches";
import { writeValueFiles } from "./value-files";

export type { ReleaseRequest };

const chartsFound = memoizer<Promise<CompleteChart>>();
const renders = memoizer<Promise<ChartResult>>();

/** Callers may start any number at once. Requests that differ only in where they are reported are rendered once. */
export async function renderRelease(request: ReleaseRequest): Promise<Rendered | RenderFailure> {
  const { project, file, line, ...inputs } = request;
  const { chart, release, namespace } = inputs;
  try {
    const complete = await chartsFound(project, JSON.stringify(chart), async () =>
      withDependencies(await findChart(request), project.render),
    );
    const result = await renders(project, JSON.stringify(inputs), () =>
      withRenderSlot(() => render(request, complete)),
    );
    const isLocalFolder = typeof chart === "string" && complete.source === chart && isFolder(chart);
    const fileOfTemplate = isLocalFolder ? (template: string) => fileInChart(chart, complete, template) : undefined;
    if (result.status === "failed") return helmFailure(request, { ...result, fileOfTemplate });
    if (result.status !== "done") return releaseFailure(request, programError(complete.chart.name, "Helm", result));

    const gap = gapIn(result, request.valuesAdvice ?? CHECK_VALUES);
    // A finding with no kind stands for input of which nothing was read, so a check of that alone does not succeed.
    const kind = isBlank(result.stdout) ? "" : "Release";
    const identity = { kind, name: release, namespace, file: file === chart ? join(file, "Chart.yaml") : file };
    const notInspected = gap ? [notInspectedSubject(identity, gap, line)] : [];
    return { status: "done", text: result.stdout, file, notInspected, defaultNamespace: namespace, fileOfTemplate };
  } catch (error) {
    return releaseFailure(request, detailsOf(error));
  }
}

function findChart({ chart, project }: ReleaseRequest): Promise<ChartSource> | ChartSource {
  if (Buffer.isBuffer(chart)) return chart;
  if (typeof chart !== "string") return findRemoteChart(chart, project.render);
  if (/^https?:\/\//.test(chart)) return findRemoteChart(parseArchiveAddress(chart), project.render);
  if (chart.startsWith("oci://")) return findRemoteChart(parseOciReference(chart), project.render);
  if (existsSync(chart)) return chart;
  throw new CannotRender({ cause: `there is no chart at ${chart}`, fix: "Check the path." });
}

function render(request: ReleaseRequest, complete: CompleteChart): Promise<ChartResult> {
  const { release, namespace, project, values = [], set = [], ignoreMissingValueFiles } = request;
  const { target, cluster } = project.settings;
  const local = (files: readonly string[] = []) =>
    files.map((file) => resolve(file)).filter((file) => !ignoreMissingValueFiles || existsSync(file));
  return withScratchFolder((scratch) => {
    const inChart = chartValues(request, complete.source);
    const written = writeValueFiles([...inChart, ...values], scratch);
    const files = local(request.valueFiles);
    const dropsDefaults = request.replacesDefaults === true && inChart.length + files.length > 0;
    return renderChart({
      path: dropsDefaults ? withoutDefaults(complete, join(scratch, "chart")) : pathForHelm(complete, scratch),
      kubeVersion: request.kubeVersion,
      isTemplated: request.isTemplated,
      charts: allCharts(complete),
      release,
      namespace,
      target,
      valueFiles: [...written.toSpliced(inChart.length, 0, ...files), ...local(request.lastValueFiles)],
      apiVersions: [...(cluster.apiVersions ?? []), ...(request.apiVersions ?? [])],
      isListComplete: cluster.apiVersions !== undefined || request.isApiListComplete === true,
      flags: {
        "include-crds": !request.skipCrds,
        "skip-tests": !request.withTests,
        "no-hooks": request.skipHooks,
        ...(request.skipSchemaValidation ? { "skip-schema-validation": true } : {}),
        ...setFlags(set.map((entry) => (entry.as === "file" ? { ...entry, value: resolve(entry.value) } : entry))),
      },
    });
  });
}

function withoutDefaults(complete: CompleteChart, folder: string): string {
  writeChart(complete, folder);
  writeFileSync(join(folder, "values.yaml"), "");
  return folder;
}

function chartValues({ chartValueFiles = [], ignoreMissingValueFiles }: ReleaseRequest, source: ChartSource): Buffer[] {
  if (chartValueFiles.length === 0) return [];
  const files = filesOf(source);
  return chartValueFiles.flatMap((name) => {
    const content = files.get(posix.normalize(name));
    if (content ?? ignoreMissingValueFiles) return content ?? [];
    throw new CannotRender({ cause: `the chart has no values file ${name}`, fix: "Check the path." });
  });
}
