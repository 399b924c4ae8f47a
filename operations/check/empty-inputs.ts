import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { foldersUpFrom } from "../../lib/util/find-up";
import { realPathOf } from "../../lib/util/paths";
import type { Project } from "../../policy-pack/config/project";
import { STANDARD_INPUT } from "../../policy-pack/inputs/files/read";
import { isIgnored } from "../../policy-pack/inputs/files/sources";
import type { InputError } from "../../policy-pack/inputs/input-error";

/** An error for each path on the command line that is not one of the sources with content, and contains none. */
export function emptyInputErrors(
  paths: readonly string[],
  withContent: ReadonlySet<string>,
  project: Project,
): InputError[] {
  const inputWasEmpty = paths.includes("-") && !withContent.has(STANDARD_INPUT);
  const onDisk = new Set([...withContent].filter((path) => path !== STANDARD_INPUT));
  const named = [...new Set(paths)].filter((path) => path !== "-");
  const empty = named.length === 0 ? [] : pathsWithout(onDisk, named).filter((path) => !mayHoldNothing(path, project));
  return [...(inputWasEmpty ? [STANDARD_INPUT] : []), ...empty].map((file) => ({
    file,
    message: describeEmptyInput(file),
  }));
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
