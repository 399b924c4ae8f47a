import { dirname, sep } from "node:path";
import { Multimap } from "../../lib/util/multimap";
import { isWithin } from "../../lib/util/paths";
import { isUnlisted, type Source } from "../../policy-pack/inputs/files/sources";
import { environmentOf } from "../../policy-pack/inputs/gitops/environment";

const STAGE =
  /(?:^|[-_.])(?:(?:pre|non)?prod|production|prd|live|stag(?:e|ing)|stg|dev|development|test|testing|qa|uat|sandbox)\d*(?:$|[-_.])/i;

/**
 * The plain files of folders such as prod/ and staging/, by the folder's real path. Only the names are looked at, so
 * that other input is not parsed twice. The folders' objects then decide whether they are different clusters.
 */
export function plainEnvironments(sources: readonly Source[]): Map<string, readonly Source[]> {
  const byFolder = new Multimap<Source>();
  for (const source of sources)
    if (source.type === "file" && !isUnlisted(source)) byFolder.add(dirname(source.realPath), source);
  const folders = [...byFolder.entries()].map(([folder, files]) => ({ files, above: stagesAbove(folder) }));
  const siblings = new Multimap<string>();
  for (const stage of new Set(folders.flatMap(({ above }) => above))) siblings.add(dirname(stage), stage);

  const environments = new Multimap<Source>();
  for (const { files, above } of folders) {
    const stage = above.find((one) => siblings.get(dirname(one)).length > 1);
    // A folder with settings of its own is judged apart in any case.
    for (const file of files) if (stage && !isWithin(file.project.folder, stage)) environments.add(stage, file);
  }
  return new Map(environments.entries());
}

/** The folders in a path that are named like an environment. The highest is first. */
function stagesAbove(folder: string): string[] {
  const [names, conventional] = [folder.split(sep), environmentOf(folder)?.name];
  return names.flatMap((name, index) =>
    STAGE.test(name) || name === conventional ? names.slice(0, index + 1).join(sep) : [],
  );
}
