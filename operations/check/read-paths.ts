import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { foldersUpFrom } from "../../lib/util/find-up";
import { UsageError } from "../../lib/util/errors";
import type { Project } from "../../policy-pack/config/project";
import { realPathOf } from "../../lib/util/paths";
import { findSources, isIgnored, type Source } from "../../policy-pack/inputs/files/sources";
import { readFile, readStandardInput, STANDARD_INPUT } from "../../policy-pack/inputs/files/read";
import type { InputError, Item } from "../../policy-pack/inputs/input-error";
import { isLive, type InputOptions } from "./options";
import { ParseAhead } from "../../policy-pack/inputs/files/parse-ahead";
import type { Projects } from "./projects";
import { readChart } from "../../policy-pack/inputs/helm/read";
import { readKustomization } from "../../policy-pack/inputs/kustomize/read";
import { withoutBases } from "../../policy-pack/inputs/kustomize/bases";

/** Calls `take` with every object and every error in the paths. Returns an error for each path that held neither. */
export async function readPaths(
  paths: readonly string[],
  options: InputOptions,
  projects: Projects,
  take: (item: Item, project: Project) => void,
): Promise<InputError[]> {
  const named = paths.filter((path) => path !== "-");
  const searched = [...named, ...(options.staticPods ?? [])];
  const found = findSources(paths.length + searched.length === 0 && !isLive(options) ? ["."] : searched, projects);
  const sources = withoutBases(found);
  rejectUnusedOptions(sources, options);

  const withContent = new Set<string>();
  const takeAll = (path: string, items: Iterable<Item>, project: Project) => {
    let count = 0;
    for (const item of items) {
      take(item, project);
      count++;
    }
    if (count > 0) withContent.add(path);
  };
  // A base is read through its overlay.
  const kept = new Set(sources);
  for (const source of found) if ("type" in source && !kept.has(source)) withContent.add(source.path);

  if (paths.includes("-")) takeAll(STANDARD_INPUT, await readStandardInput(options.stdin), projects.working);
  const ahead = ParseAhead.forLargeInput(
    sources.flatMap((source) => ("type" in source && source.type === "file" ? source : [])),
  );
  try {
    for (const source of sources) {
      if (!("type" in source)) takeAll(source.file, [source], projects.working);
      else if (source.type === "file") takeAll(source.path, readFile(source, await ahead?.next()), source.project);
      else takeAll(source.path, await render(source, options), source.project);
    }
  } finally {
    ahead?.stop();
  }

  const inputWasEmpty = paths.includes("-") && !withContent.delete(STANDARD_INPUT);
  const empty = pathsWithout(withContent, [...new Set(named)]).filter(
    (path) => !mayHoldNothing(path, projects.working),
  );
  return [...(inputWasEmpty ? [STANDARD_INPUT] : []), ...empty].map((file) => ({
    file,
    message: describeEmptyInput(file),
  }));
}

function render(source: Source, { values = [], namespace }: InputOptions): Promise<Iterable<Item>> {
  return source.type === "chart" ? readChart(source, { values, namespace }) : readKustomization(source);
}

function rejectUnusedOptions(sources: readonly (Source | InputError)[], options: InputOptions): void {
  if (sources.some((source) => "type" in source && source.type === "chart")) return;
  if (options.values?.length)
    throw new UsageError("--values is for a chart, and no folder with a Chart.yaml was given.");
  if (options.namespace !== undefined && !isLive(options))
    throw new UsageError("--namespace is for a chart or a live cluster, and neither was given.");
}

/** Returns the paths that are not one of these sources and contain none of them. */
function pathsWithout(sources: ReadonlySet<string>, paths: readonly string[]): string[] {
  const uncovered = (normalize: (path: string) => string, candidates: readonly string[]) => {
    const covered = new Set([...sources].flatMap((source) => [...foldersUpFrom(normalize(source))]));
    return candidates.filter((path) => !covered.has(normalize(path)));
  };
  const left = uncovered(resolve, paths);
  // A path's files may have been read under another name, through a link.
  return left.length === 0 ? [] : uncovered(realPathOf, left);
}

/** Plimsoll's own files and ignored files need not hold objects, because a pattern such as *.yaml also matches them. */
function mayHoldNothing(path: string, project: Project): boolean {
  return /^plimsoll(?:\.baseline)?\.ya?ml$/.test(basename(path)) || isIgnored(path, project);
}

function describeEmptyInput(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (path === STANDARD_INPUT || stats?.isFIFO())
    return "it holds no Kubernetes object. Check that the command that wrote it succeeded.";
  const cause = stats?.isFile() && stats.size === 0 ? "it is empty" : "it holds no Kubernetes object";
  return `${cause}. Check the command that wrote it. If it is meant to hold none, leave it out, or name it under \`ignore\`.`;
}
