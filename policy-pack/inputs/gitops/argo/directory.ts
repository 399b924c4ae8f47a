import { glob } from "../../../../lib/util/glob";
import { textAt } from "../../../../lib/util/raw-values";
import { peekText } from "../../../../lib/util/yaml/peek-file";
import type { Deployment } from "../deployment";
import { entriesBelow } from "../folders";
import { NotFollowed, OR_EXCEPT } from "../not-followed";
import { type SourceObject, type Values } from "../objects";
import { readManifest } from "../build";
import { pathIn } from "../repositories";
import type { SourceFolder } from "./source";

/** A folder of plain manifests. */
export function readDirectory(
  deployment: Deployment,
  options: Values,
  { root, path, folder }: SourceFolder,
): SourceObject[] {
  const matcher = (key: string) =>
    textAt(options, key) ? glob(textAt(options, key), { crossesFolders: true, hasAlternatives: true }) : undefined;
  const [includes, excludes] = [matcher("include"), matcher("exclude")];
  const isManifest = (name: string) =>
    options.disableExtensionFilter === true || /\.(?:ya?ml|json|jsonnet)$/.test(name);

  const files = [...entriesBelow(folder, () => options.recurse === true)]
    .filter(
      (entry) =>
        !entry.isFolder && isManifest(entry.path) && includes?.(entry.path) !== false && !excludes?.(entry.path),
    )
    .flatMap((entry) => pathIn(root, path, entry.path) ?? [])
    .filter((file) => !peekText(file).includes("+argocd:skip-file-rendering"));
  const isJsonnet = (file: string) => file.endsWith(".jsonnet");
  if (files.some(isJsonnet))
    deployment.gaps.push(new NotFollowed("Its source has Jsonnet, which Plimsoll does not evaluate.").gap);
  const objects = files.flatMap((file) => (isJsonnet(file) ? [] : readManifest(deployment, file)));
  if (objects.length > 0 || files.some(isJsonnet)) return objects;
  throw new NotFollowed(
    "Its folder has no object that it would deploy. A plugin that Argo CD chooses by itself may render that folder.",
    `Check \`path\` and \`directory\`, or ${OR_EXCEPT}`,
  );
}
