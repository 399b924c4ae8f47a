import { posix } from "node:path";
import ignore from "ignore";
import { peekText } from "../../../../lib/util/yaml/peek-file";
import { pathIn } from "../repositories";
import type { SourcePath } from "./sources";

const BY_DEFAULT = ".github/\n.circleci/\n.gitlab-ci.yml\n.sops.yaml\n.flux.yaml";

/** Says whether a path from the repository's root is left out, or is undefined if the pattern does not match it. */
type Pattern = (path: string) => boolean | undefined;

/**
 * Which paths Flux leaves out of a source. The last pattern that matches decides. Unlike Git, Flux lets one bring back
 * a file in a folder that an earlier one left out, so each is matched by itself.
 */
export function sourceIgnore({ root, ignore: own }: SourcePath): (path: string) => boolean {
  const [defaults, last] = [patternsIn(BY_DEFAULT), patternsIn(own)];
  const byFolder = new Map<string, Pattern[]>();

  function patternsFor(folder: string): Pattern[] {
    let patterns = byFolder.get(folder);
    if (!patterns) {
      const file = pathIn(root, folder, ".sourceignore");
      const above = folder === "." ? defaults : patternsFor(posix.dirname(folder));
      patterns = file === undefined ? above : [...above, ...patternsIn(peekText(file), folder)];
      byFolder.set(folder, patterns);
    }
    return patterns;
  }

  return (path) =>
    [...patternsFor(posix.dirname(path)), ...last].reduce((isIgnored, pattern) => pattern(path) ?? isIgnored, false);
}

function patternsIn(text: string, folder = "."): Pattern[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "" && !line.startsWith("#"));
  return lines.map((line) => {
    const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(line.replace(/^!/, ""));
    return (path) =>
      matcher.ignores(folder === "." ? path : path.slice(folder.length + 1)) ? !line.startsWith("!") : undefined;
  });
}
