import { relative } from "node:path";
import { realPathOf } from "../../../lib/util/paths";
import {
  messageOmitted,
  renderFailure,
  yamlErrorLineIn,
  type RenderError,
  type RenderFailure,
} from "../renderer-errors";
import { explainKustomizeError } from "./errors";
import { kustomizationFileIn } from "./kustomization-file";

interface Place {
  readonly folder: string;
  readonly file?: string;
}

export function kustomizationFailure({ folder, file }: Place, error: RenderError, ending?: string): RenderFailure {
  const found = error.file === undefined ? (file ?? folder) : relative(".", error.file) || ".";
  const errorFile = kustomizationFileIn(found) ?? found;
  const needs = error.needs ?? [{ setting: "ignore", entry: folder }];
  const details = { ...error, needs, file: errorFile, line: yamlErrorLineIn(errorFile) };
  return renderFailure(`kustomize could not build ${folder}`, details, ending);
}

/** `flags` are undefined if no command repeats the build, because the kustomization was changed for it. */
export function kustomizeError(place: Place, stderr: string, flags?: readonly string[]): RenderFailure {
  const command = flags && ["kubectl", "kustomize", ...flags, place.folder];
  return kustomizationFailure(place, explainKustomizeError(stderr, realPathOf(place.folder)), messageOmitted(command));
}
