import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Field } from "../../../lib/util/field";
import { peekDocument } from "../../../lib/util/yaml/peek-file";
import { KUSTOMIZATION_FILES } from "../files/sources";

/** A folder's kustomization file and its contents, if it has one that can be parsed. */
export function kustomizationIn(folder: string): { file: string; root: Field } | undefined {
  for (const file of KUSTOMIZATION_FILES.map((name) => join(folder, name))) {
    const root = peekDocument(file);
    if (root) return { file, root };
  }
  return undefined;
}

export function kustomizationFileIn(folder: string): string | undefined {
  return KUSTOMIZATION_FILES.map((name) => join(folder, name)).find((path) => existsSync(path));
}
