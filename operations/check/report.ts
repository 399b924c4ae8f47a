import type { SettingSource } from "../../policy-pack/config/sources";
import { pulumiNameOf, type Assessment, type Finding } from "../../policy-pack/engine/finding";
import type { InputError } from "../../policy-pack/inputs/input-error";

export interface Report extends Assessment {
  readonly sources: readonly SettingSource[];
  readonly errors: readonly InputError[];
}

export function describeError(error: InputError): string {
  return `${describeLocation(error)}: ${error.message}`;
}

/** Returns the file and line or, at preview, the name of the Pulumi resource. */
export function describeLocation({ file, line, urn = "" }: Pick<Finding, "file" | "line" | "urn">): string {
  if (file === undefined) return pulumiNameOf(urn);
  return line === undefined ? file : `${file}:${line}`;
}

export function describeObject({ kind, namespace, name }: Finding): string {
  return `${kind} ${[namespace, name].filter(Boolean).join("/")}`.trim();
}
