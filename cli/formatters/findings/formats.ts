import { Option } from "commander";
import { formatJson } from "./json";
import { formatMarkdown } from "./markdown";
import { formatSarif } from "./sarif";
import { formatText } from "./text";

export const FORMATS = { text: formatText, json: formatJson, sarif: formatSarif, markdown: formatMarkdown };

export interface FormatOptions {
  readonly format: keyof typeof FORMATS;
}

export const formatOption = () =>
  new Option("--format <format>", "how to print the report").choices(Object.keys(FORMATS)).default("text");
