import { resolve } from "node:path";
import { isWithin } from "../../../lib/util/paths";
import type { Source } from "../files/sources";
import type { InputError } from "../input-error";
import { kustomizationIn } from "./kustomization-file";

/**
 * Leaves out the bases and components that another of the kustomizations builds on. Alone they are
 * unfinished, and what is deployed is the overlay. One that has settings which do not reach the overlay is kept.
 */
export function withoutBases<Found extends Source | InputError>(sources: readonly Found[]): Found[] {
  const projectByFolder = new Map(
    sources.flatMap((source) =>
      "type" in source && source.type === "kustomization" ? [[resolve(source.path), source.project] as const] : [],
    ),
  );
  const partsByFolder = new Map(
    [...projectByFolder].map(([folder, project]) => {
      const isBase = (part: string) => {
        const own = projectByFolder.get(part) ?? project;
        return own === project || isWithin(project.folder, own.folder);
      };
      return [folder, includedFolders(folder).filter(isBase)];
    }),
  );
  // The walk starts from the top-level overlays, so the members of a cycle are kept and their error is shown.
  const included = new Set([...partsByFolder.values()].flat());
  const covered = new Set([...partsByFolder].flatMap(([folder, parts]) => (included.has(folder) ? [] : parts)));
  for (const path of covered) for (const part of partsByFolder.get(path) ?? []) covered.add(part);
  return sources.filter((source) => !("type" in source) || source.isNamed || !covered.has(resolve(source.path)));
}

function includedFolders(folder: string): string[] {
  const root = kustomizationIn(folder)?.root;
  return ["resources", "bases", "components"]
    .flatMap((key) => root?.get(key).texts() ?? [])
    .map((entry) => resolve(folder, entry));
}
