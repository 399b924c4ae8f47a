import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { memoizer } from "../../../lib/util/memoize";
import { realPathOf } from "../../../lib/util/paths";
import { peekDocument } from "../../../lib/util/yaml/peek-file";
import type { RenderSettings } from "../../config/render-settings";
import { CannotRender, detailsOf } from "../renderer-errors";
import { loadChart } from "./chart";

const listings = memoizer<string[]>();
const identities = memoizer<{ name?: string; version?: string }>();

/** The copies of a chart in `helm.chartFolders`, as paths by version. Chart.yaml decides, and an earlier folder wins. */
export function localCopies(name: string, settings: RenderSettings): Map<string, string> {
  const copies = new Map<string, string>();
  for (const folder of settings.chartFolders) {
    for (const path of listings(settings, folder, () => chartsBelow(folder, new Set()))) {
      // Opening an archive is slow, so one that is named as Helm names another chart's is passed over.
      if (/^.+-v?\d+\.\d+\.\d+.*\.tgz$/.test(basename(path)) && !basename(path).includes(name)) continue;
      const { name: found, version = "" } = identities(settings, path, () => identityOf(path));
      if (found === name && !copies.has(version)) copies.set(version, path);
    }
  }
  return copies;
}

function chartsBelow(path: string, seen: Set<string>): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() && /\.(?:tgz|tar\.gz)$/.test(path) ? [path] : [];
  if (existsSync(join(path, "Chart.yaml"))) return [path];
  if (seen.has(realPathOf(path))) return [];
  seen.add(realPathOf(path));
  return readdirSync(path)
    .sort()
    .flatMap((name) => (name.startsWith(".") ? [] : chartsBelow(join(path, name), seen)));
}

function identityOf(path: string): { name?: string; version?: string } {
  if (statSync(path).isFile()) {
    try {
      const { name, version } = loadChart(path);
      return { name, version };
    } catch (error) {
      throw new CannotRender({ ...detailsOf(error), file: relative(".", path) });
    }
  }
  const metadata = peekDocument(join(path, "Chart.yaml"));
  return { name: metadata?.get("name").scalar(), version: metadata?.get("version").scalar() };
}
