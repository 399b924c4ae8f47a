import { dirname } from "node:path";
import { UsageError } from "../../lib/util/errors";
import { ParseAhead } from "../../policy-pack/inputs/files/parse-ahead";
import { itemsInFile, openStandardInput, STANDARD_INPUT, type FileText } from "../../policy-pack/inputs/files/read";
import { findSources, isUnlisted, type Ignored, type Source } from "../../policy-pack/inputs/files/sources";
import { mentionsObject } from "../../policy-pack/inputs/files/templates";
import { itemsBesidePatches, patchItems, unlistedItems } from "../../policy-pack/inputs/files/unlisted";
import { unreadSubject, type InputError } from "../../policy-pack/inputs/input-error";
import { Kustomizations } from "../../policy-pack/inputs/kustomize/bases";
import { UNDIVIDED, type Take } from "./clusters/cluster";
import { emptyInputErrors } from "./empty-inputs";
import { isLive, type InputOptions } from "./options";
import { plainEnvironments } from "./plain-environments";
import type { Projects } from "./projects";
import { Texts } from "./texts";

export interface PathsRead {
  /** An error for each path that held neither an object nor an error. */
  readonly empty: InputError[];
  readonly ignored: Ignored;
  /** The only Git address whose paths exist in the repository was taken for its own. */
  readonly assumesAddress: boolean;
}

/** Calls `take` with every object and every error in the paths, and in all that their GitOps objects deploy. */
export async function readPaths(
  paths: readonly string[],
  options: InputOptions,
  projects: Projects,
  take: Take,
): Promise<PathsRead> {
  const named = paths.filter((path) => path !== "-");
  const searched = [...named, ...(options.staticPods ?? [])];
  const ignored = { files: 0, folders: 0 };
  const found = findSources(
    paths.length + searched.length === 0 && !isLive(options) && !options.auditLog ? ["."] : searched,
    projects,
    ignored,
  );
  const texts = new Texts();
  if (paths.includes("-")) found.unshift(texts.addStandardInput(await openStandardInput(options.stdin), projects));

  const kustomizations = new Kustomizations();
  const parts = kustomizations.partsAmong(found.filter(isSource));
  const sources = found.filter(isSource).filter((source) => !parts.has(source));
  rejectUnusedOptions(sources, options);
  // What is read through another source counts as content too.
  const withContent = new Set([...parts].map(({ path }) => path));

  const isOnDisk = ({ type, path }: Source) => type === "file" && path !== STANDARD_INPUT;
  const ahead = ParseAhead.forLargeInput(sources.filter(isOnDisk));
  let assumesAddress: boolean;
  try {
    const marked = texts.withDeployers(sources);
    const textOf = (source: Source) => texts.peek(source);
    const environments = plainEnvironments(sources);
    const division =
      marked.size + environments.size > 0 || sources.some(({ type }) => type !== "file")
        ? await loadDivision().divide({
            paths: named,
            sources,
            marked,
            environments,
            textOf,
            options,
            projects,
            kustomizations,
          })
        : undefined;
    assumesAddress = division?.assumesAddress === true;
    const patches = kustomizations.patchesAbove(named);
    const patchFolders = kustomizations.patchFoldersOf(found.filter(isSource));

    for (const source of found) {
      if (!isSource(source)) {
        take(source.isHidden ? unreadSubject(source) : source, projects.working, UNDIVIDED);
        withContent.add(source.file);
      } else if (!parts.has(source)) {
        const parsed = isOnDisk(source) ? await ahead?.next() : undefined;
        let count = division?.isDeployed(source) ? 1 : division?.takeRoot(source, take);
        if (count === undefined) {
          const placement = division?.placementOf(source) ?? UNDIVIDED;
          count = 0;
          const items = itemsOf(source, texts.take(source), parsed, patches.has(source.realPath));
          const isBesidePatches = !source.isNamed && patchFolders.has(dirname(source.realPath));
          for (const item of isBesidePatches ? itemsBesidePatches(items) : items) {
            take(division && !source.isNamed ? division.asUndeployed(item, source) : item, source.project, placement);
            count++;
          }
        }
        if (count > 0) withContent.add(source.path);
      }
    }
  } finally {
    ahead?.stop();
  }
  return { empty: emptyInputErrors(paths, withContent, projects.working), ignored, assumesAddress };
}

const isSource = (found: Source | InputError) => "type" in found;

function itemsOf(
  source: Source,
  file: FileText | InputError,
  parsed: Parameters<typeof itemsInFile>[1],
  isPatch: boolean,
) {
  // Most hidden files are other tools' settings.
  if (source.isHidden && "text" in file && !mentionsObject(file.text)) return [];
  const items = "text" in file ? itemsInFile(file, parsed) : [file];
  if (isPatch) return patchItems(items);
  return isUnlisted(source) ? unlistedItems(source.path, items) : items;
}

function loadDivision() {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- A check of plain files starts sooner without it.
  return require("./divide") as typeof import("./divide");
}

function rejectUnusedOptions(sources: readonly Source[], options: InputOptions): void {
  if (sources.some(({ type }) => type === "chart")) return;
  if (options.values?.length)
    throw new UsageError("--values is for a chart, and no folder with a Chart.yaml was given.");
  if (options.namespace !== undefined && !isLive(options))
    throw new UsageError("--namespace is for a chart or a live cluster, and neither was given.");
}
