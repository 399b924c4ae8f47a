import type { Subject } from "../engine/subject";
import { itemsInText } from "./files/read";
import type { TextOrigin } from "./files/text-subjects";
import type { Item } from "./input-error";
import type { RenderFailure } from "./renderer-errors";

/** What Helm or kustomize printed. */
export interface Rendered {
  readonly status: "done";
  readonly text: string;
  /** The file that objects are reported on, unless their template is known. */
  readonly file: string;
  /** The parts of the input that the text does not cover. */
  readonly notInspected: readonly Subject[];
  readonly defaultNamespace?: string;
  /** The cluster that the settings put it in. */
  readonly cluster?: string;
  /** The file of a template, given its path in the chart. It is undefined for a chart outside the repository. */
  readonly fileOfTemplate?: (template: string) => string | undefined;
}

/** Splits Helm's output at the comment before each object, which names the template that it came from. */
export function splitByTemplate(output: string): { template: string; text: string }[] {
  return output
    .split(/^(?=---\n# Source: )/m)
    .map((text) => ({ template: /^# Source: [^/\n]+\/(.+)/m.exec(text)?.[1] ?? "", text }));
}

/** Whether the output has only comments and separators. */
export const isBlank = (output: string) => !/^(?!---)[ \t]*[^\s#]/m.test(output);

export function* renderedItems(result: Rendered | RenderFailure, origin: Partial<TextOrigin> = {}): Generator<Item> {
  if (result.status === "failed") {
    const { file, line, message } = result;
    yield { file, line, message };
    return;
  }
  const { fileOfTemplate, defaultNamespace } = result;
  const cluster = origin.cluster ?? result.cluster;
  for (const { template, text } of fileOfTemplate ? splitByTemplate(result.text) : [{ ...result, template: "" }]) {
    const file = origin.file ?? fileOfTemplate?.(template) ?? result.file;
    yield* itemsInText(text, { isRendered: true, defaultNamespace, ...origin, cluster, file });
  }
  for (const subject of result.notInspected) yield { ...subject, cluster };
}
