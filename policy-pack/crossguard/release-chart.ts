import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Field } from "../../lib/util/field";
import { withScratchFolder } from "../../lib/util/scratch-file";
import type { Settings } from "../engine/settings";
import { loadChart } from "../inputs/helm/chart";
import { allCharts, pathForHelm, withDependencies } from "../inputs/helm/dependencies";
import { pullChart } from "../inputs/helm/download";
import { renderChart, type ChartResult } from "../inputs/helm/render";
import { writeValueFiles } from "../inputs/helm/value-files";
import { detailsOf, type Cause } from "../inputs/renderer-errors";
import { withRenderSlot } from "../inputs/renderer-process";

export type ReleaseResult = ChartResult | (Cause & { readonly status: "refused" });

export const namespaceOf = (release: Field) => release.get("namespace").text() || "default";

/** The chart comes from where the provider takes it, and never from a local copy, since that is what gets installed. */
export async function renderReleaseResource(
  release: Field,
  values: readonly (string | Buffer)[],
  { target, cluster }: Settings,
  folder: string,
): Promise<ReleaseResult> {
  try {
    const source = await findChart(release, folder);
    if (typeof source !== "string" && !Buffer.isBuffer(source)) return source;
    const complete =
      release.get("dependencyUpdate").raw === true
        ? await withDependencies(
            source,
            { charts: [], chartFolders: [], buildDependencies: true },
            { ignoresLock: true },
          )
        : { source, chart: loadChart(source), added: [] };
    const render = (scratch: string) =>
      renderChart({
        path: pathForHelm(complete, scratch),
        charts: allCharts(complete),
        release: release.get("name").text() || "release",
        namespace: namespaceOf(release),
        target,
        valueFiles: writeValueFiles(values, scratch),
        apiVersions: cluster.apiVersions ?? [],
        isListComplete: cluster.apiVersions !== undefined,
        flags: {
          "include-crds": release.get("skipCrds").raw !== true,
          "no-hooks": release.get("disableWebhooks").raw === true,
        },
      });
    return await withRenderSlot(() => withScratchFolder(render));
  } catch (error) {
    return { status: "refused", ...detailsOf(error) };
  }
}

async function findChart(release: Field, folder: string) {
  const chart = release.get("chart").text()?.trim() ?? "";
  const option = (key: string) => release.get("repositoryOpts", key).text();
  // The provider takes `repo` for an address, or else for the name that `helm repo add` gave one.
  const repo = chart.startsWith("oci://") ? undefined : option("repo");
  const isAddress = repo?.includes("://") ?? false;
  const reference = repo && !isAddress && !chart.includes("/") ? `${repo}/${chart}` : chart;
  const path = resolve(folder, reference);
  if (!isAddress && (/^[./]/.test(reference) || existsSync(path))) return path;
  const flags = {
    version: release.get("version").text(),
    repo: isAddress ? repo : undefined,
    "ca-file": option("caFile"),
    "cert-file": option("certFile"),
    "key-file": option("keyFile"),
  };
  return pullChart(reference, flags, folder);
}
