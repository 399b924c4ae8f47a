import { posix } from "node:path";
import { isMap, valueAt } from "../../../../lib/util/field";
import { glob } from "../../../../lib/util/glob";
import { listAt, textAt } from "../../../../lib/util/raw-values";
import { peekText } from "../../../../lib/util/yaml/peek-file";
import type { Deployment } from "../deployment";
import { entriesBelow } from "../folders";
import { NotFollowed } from "../not-followed";
import { parseValue, type Values } from "../objects";
import { pathIn, requirePathIn } from "../repositories";
import { normalized } from "./go-functions";
import { flattened } from "./parameters";
import { repositoryAt } from "./source";

/** The parameters of each folder or file that a Git generator matches. */
export function gitParameters(deployment: Deployment, generator: Values, isGoTemplate: boolean): Values[] {
  const wantsFolders = listAt(generator, "directories").length > 0;
  const items = listAt(generator, wantsFolders ? "directories" : "files").map((item) => {
    const pattern = textAt(item, "path").replace(/^\.\//, "");
    // Files are matched by `git ls-files`, in which an asterisk also matches a slash.
    const matches = glob(wantsFolders ? pattern : pattern.replaceAll("**/", "*"), {
      crossesFolders: !wantsFolders,
      hasAlternatives: !wantsFolders,
    });
    const start = pattern.replace(/[*?[{].*/s, "").replace(/[^/]*$/, "");
    return { start, matches, isExcluded: valueAt(item, ["exclude"]) === true };
  });
  const included = items.filter(({ isExcluded }) => !isExcluded);
  const root = deployment.locate(repositoryAt(generator, "revision"), included[0]?.start ?? "");

  // Argo CD does not list hidden folders.
  const isHidden = (path: string) => wantsFolders && posix.basename(path).startsWith(".");
  const enters = (path: string) =>
    !isHidden(path) && included.some(({ start }) => start.startsWith(`${path}/`) || path.startsWith(start));
  const paths = [...entriesBelow(root, enters)]
    .filter(({ path, isFolder }) => isFolder === wantsFolders && !isHidden(path))
    .map(({ path }) => path)
    .filter((path) => {
      const matching = items.filter(({ matches }) => matches(path));
      return matching.length > 0 && matching.every(({ isExcluded }) => !isExcluded);
    });

  const prefix = textAt(generator, "pathParamPrefix");
  if (wantsFolders) return paths.map((path) => pathParameters(path, undefined, prefix, isGoTemplate));
  return paths
    .filter((path) => pathIn(root, path) !== undefined)
    .flatMap((path) => {
      const own = pathParameters(posix.dirname(path), posix.basename(path), prefix, isGoTemplate);
      return contentsOf(requirePathIn(root, path)).map((content) => ({
        ...(isGoTemplate ? content : flattened(content)),
        ...own,
      }));
    });
}

/** A file holds one set of parameters or a list of them. It may be empty, and serve only as a marker. */
function contentsOf(file: string): Values[] {
  const text = peekText(file);
  const sets = [parseValue(text) ?? (/^[ \t]*[^\s#-]/m.test(text) ? undefined : {})].flat();
  if (sets.every(isMap)) return sets;
  throw new NotFollowed("A file that its Git generator matches does not hold parameters.", `Correct ${file}.`);
}

function pathParameters(path: string, filename: string | undefined, prefix: string, isGoTemplate: boolean): Values {
  const [basename, segments] = [posix.basename(path), path.split("/")];
  const names = {
    basename,
    basenameNormalized: normalized(basename),
    ...(filename !== undefined && { filename, filenameNormalized: normalized(filename) }),
  };
  if (isGoTemplate) {
    const parameters = { path: { path, segments, ...names } };
    return prefix ? { [prefix]: parameters } : parameters;
  }
  const key = prefix ? `${prefix}.path` : "path";
  const indexed = Object.fromEntries(segments.map((segment, index) => [`${key}[${index}]`, segment]));
  return { [key]: path, ...flattened(names, key), ...indexed };
}
