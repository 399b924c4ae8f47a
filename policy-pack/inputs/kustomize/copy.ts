// kustomize cannot be given extra fields, and it unpacks charts beside the kustomization. So such a build runs on a copy.
import { copyFileSync, existsSync, mkdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isMap } from "../../../lib/util/field";
import { isFolder } from "../../../lib/util/paths";
import type { RenderSettings } from "../../config/render-settings";
import { withDependencies, writeChart, type CompleteChart } from "../helm/dependencies";
import { findRemoteChart } from "../helm/remote-charts";
import { CannotRender } from "../renderer-errors";
import { placeOf } from "./references";
import { type Kustomization, type Tree } from "./tree";

/** The copy repeats each absolute path below the scratch folder, so relative paths between the files still hold. */
export const copyOf = (path: string, scratch: string) => join(scratch, path.replace(/^(\w):/, "$1"));

/** `isChanged` says whether the top kustomization differs from its file. */
export function copyTree(tree: Tree, scratch: string, isChanged: boolean): void {
  const prepared = (path: string) => {
    mkdirSync(dirname(copyOf(path, scratch)), { recursive: true });
    return copyOf(path, scratch);
  };
  for (const file of [...tree.resources, ...tree.otherFiles])
    if (statSync(file).isFile()) copyFileSync(file, prepared(file));
  for (const kustomization of tree.kustomizations.values()) {
    const { folder, file } = kustomization;
    const isEdited =
      (isChanged && kustomization === tree.top) || tree.externalPlugins.some(({ owner }) => owner === kustomization);
    const destination = prepared(join(folder, basename(file)));
    if (isEdited) writeFileSync(destination, JSON.stringify(withoutExternalPlugins(kustomization, tree)));
    else copyFileSync(file, destination);
  }
  for (const [link, folder] of tree.links)
    if (!existsSync(copyOf(link, scratch))) symlinkSync(copyOf(folder, scratch), prepared(link), "junction");
}

function withoutExternalPlugins(kustomization: Kustomization, { externalPlugins }: Tree): object {
  const own = externalPlugins.filter(({ owner }) => owner === kustomization);
  const fields = Object.entries(isMap(kustomization.root.raw) ? kustomization.root.raw : {});
  const without = (key: string, list: unknown[]) =>
    list.filter((item) => !own.some(({ field, entry }) => field === key && entry === item));
  return Object.fromEntries(fields.map(([key, value]) => [key, Array.isArray(value) ? without(key, value) : value]));
}

/** Puts each chart where kustomize looks for it, so that kustomize downloads nothing. */
export async function copyCharts(tree: Tree, scratch: string, settings: RenderSettings): Promise<CompleteChart[]> {
  const charts = [];
  for (const chart of tree.charts) {
    const { name, repository, version, owner } = chart;
    const place = placeOf(chart, owner.folder);
    try {
      if (!isFolder(place) && !repository)
        throw new CannotRender({ cause: `the chart ${name} has no \`repo\`, and is not in ${chart.home}` });
      const source =
        isFolder(place) || !repository ? place : await findRemoteChart({ name, repository, version }, settings);
      const complete = await withDependencies(source, settings);
      writeChart(complete, copyOf(place, scratch));
      charts.push(complete);
    } catch (error) {
      // The kustomization's other objects are not read either, which is more than one missing chart.
      if (!(error instanceof CannotRender)) throw error;
      const needs = error.details.needs && [...error.details.needs, ...tree.downloadsNeeded()];
      throw new CannotRender({ ...error.details, needs, file: owner.file, isUnavailable: false });
    }
  }
  return charts;
}
