import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { causeOf, DOWNLOAD_CAUSES, YAML_CAUSES, type Causes, type RenderError } from "../renderer-errors";

const KUSTOMIZE_CAUSES: Causes = [
  [/cycle detected/, "kustomizations include each other in a cycle"],
  [/must specify --enable-helm/, "it has `helmCharts`, so pipe in what `kustomize build --enable-helm` prints"],
  [/security; file/, "a file is outside the folder of its kustomization"],
  [/unable to find one of 'kustomization/, "a folder that it includes has no kustomization.yaml"],
  [/already registered id/, "an object is included twice"],
  [/missing (?:metadata\.name|kind|Resource metadata)/, "an object has no kind or no name"],
  [/invalid literal source/, "a generator's literal is not of the form key=value"],
  [/no matches for Id|failed to find unique target/, "a patch matches no object, or several"],
  [/unable to parse SM or JSON patch/, "a patch is not valid"],
  [/operation does not apply/, "a patch names a field that its object lacks"],
  [/unknown field/, "a kustomization has an unknown field"],
  [/kustomization\.yaml is empty/, "a kustomization is empty"],
  ...YAML_CAUSES,
  ...DOWNLOAD_CAUSES,
  [/no such file or directory/, "there is no such file"],
];

/** `folder` is absolute, and so is `file`. */
export function explainKustomizeError(stderr: string, folder: string): RenderError {
  const cause = causeOf(stderr, KUSTOMIZE_CAUSES);
  const last = (pattern: RegExp) => [...stderr.matchAll(pattern)].at(-1)?.[1];
  const base = last(/recursed accumulation of path '([^']+)'/g) ?? folder;
  const entry = last(/(?:accumulating|merging) resources from '([^']+)'/g);
  const existing = [entry === undefined ? undefined : resolve(base, entry), base].find(
    (path) => path !== undefined && path !== folder && existsSync(path),
  );
  // An address may hold a token, so the name of a missing file is shown only if it is a plain path.
  const missing = cause === "there is no such file" ? last(/lstat ([^:@?=\n]+): no such file/g) : undefined;
  const isPlain = entry === undefined || !/[:@?=]/.test(entry);
  return { cause, file: (isPlain ? missing : undefined) ?? existing };
}
