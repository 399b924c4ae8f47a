import type { Subject } from "../engine/subject";
import type { FileText } from "./files/read";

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

/** The output in parts, each with the file that its objects are reported on. */
export function renderedTexts({ text, file, fileOfTemplate }: Rendered): FileText[] {
  const parts = fileOfTemplate ? splitByTemplate(text) : [{ text, template: "" }];
  return parts.map((part) => ({
    text: part.text,
    origin: { isRendered: true, file: fileOfTemplate?.(part.template) ?? file },
  }));
}
