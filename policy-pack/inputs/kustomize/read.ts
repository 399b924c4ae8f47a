import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { runProgram, type ProgramResult } from "../../../lib/util/run-program";
import { itemsInText } from "../files/read";
import { KUSTOMIZATION_FILES, type Source } from "../files/sources";
import type { InputError, Item } from "../input-error";
import { MESSAGE_OMITTED, programError, shellCommand, yamlErrorLineIn } from "../renderer-errors";
import { explainKustomizeError } from "./errors";
import { kustomizationIn } from "./kustomization-file";

export async function readKustomization({ path }: Source): Promise<Iterable<Item>> {
  const result = await renderKustomization(resolve(path));
  if (result.status === "failed") return [kustomizeFailure(path, result.stderr)];
  if (result.status !== "done") return [programError(path, "kustomize or kubectl", result)];
  return itemsInText(result.stdout, { file: kustomizationIn(path)?.file ?? path, isRendered: true });
}

async function renderKustomization(folder: string): Promise<ProgramResult> {
  const result = await runProgram("kustomize", ["build", "--", folder]);
  return result.status === "missing" ? runProgram("kubectl", ["kustomize", "--", folder]) : result;
}

function kustomizeFailure(folder: string, stderr: string): InputError {
  const { cause, file } = explainKustomizeError(stderr, resolve(folder));
  const found = file === undefined ? folder : relative(".", file) || ".";
  const errorFile = KUSTOMIZATION_FILES.map((name) => join(found, name)).find((path) => existsSync(path)) ?? found;
  return {
    file: errorFile,
    line: yamlErrorLineIn(errorFile),
    message: `kustomize could not build ${folder}: ${cause}. ${MESSAGE_OMITTED} \`${shellCommand("kubectl", "kustomize", folder)}\`.`,
  };
}
