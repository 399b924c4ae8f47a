import { toYaml } from "../../../unit/support/folder";
import { viewOf } from "../../../support/gitops";
import { check as checkFiles } from "../render/helpers";

/** Checks a new repository with real Helm and kustomize. An object, or a list of them, is written as YAML. */
export async function check(files, args = []) {
  const result = await checkFiles(asTexts(files), args);
  return { ...viewOf(JSON.parse(result.stdout)), exitCode: result.exitCode };
}

export const asTexts = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [name, typeof content === "string" ? content : toYaml(content)]),
  );
