import { readFileSync } from "node:fs";
import { constructFromEvents, YAMLException } from "js-yaml";
import type { z } from "zod";
import { Field, isMap, type Position } from "../../lib/util/field";
import { decodeText } from "../../lib/util/yaml/decode";
import { readDocuments } from "../../lib/util/yaml/documents";
import { parseLeniently, type Parsed } from "../../lib/util/yaml/lenient-parse";
import { peekDocument } from "../../lib/util/yaml/peek-file";
import { UsageError, messageOf } from "../../lib/util/errors";
import { fieldAt, convertRejectedScalars, valueWithTextScalars } from "./scalar-types";
import { baselineSchema, configSchema, type Config } from "./schema";

export function readConfig(file: string): Config {
  const config = readValidated(file, configSchema);
  // No schema gives the types of a chart's values, so they are those that YAML reads, as in a file of values.
  const typed = config.charts?.some(({ values }) => values) ? peekDocument(file) : undefined;
  for (const [index, chart] of (config.charts ?? []).entries()) {
    const values = typed?.get("charts", index, "values").raw;
    if (isMap(values)) chart.values = values;
  }
  return config;
}

export const readBaseline = (file: string) => readValidated(file, baselineSchema);

/** Reads one of Plimsoll's own files. If it is invalid, the error lists every problem with its line. */
export function readValidated<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  let text: string;
  try {
    text = decodeText(readFileSync(file));
  } catch (error) {
    throw new UsageError(`Cannot read ${file}: ${messageOf(error)}`);
  }
  const [document, second] = readDocuments(text);
  if (document && "fault" in document) {
    const hint = /:\u00a0|^ *\u00a0/m.test(text) ? " Replace the file's no-break spaces with ordinary ones." : "";
    throw new UsageError(`${file}:${document.faultLine}: not valid YAML: ${document.fault}.${hint}`);
  }
  if (second)
    throw new UsageError(
      `${file}:${"fault" in second ? second.line : second.position.line}: a second YAML document starts here. Merge it into the first.`,
    );

  const value = Field.root(withoutNulls(valueWithTextScalars(parseStrictly(file, text)) ?? {}), {
    position: document?.position,
  });
  const asText = schema.safeParse(value.raw, { error: describeIssue });
  if (asText.success) return asText.data;
  convertRejectedScalars(value, Field.root(document?.value), asText.error.issues);
  const resolved = schema.safeParse(value.raw, { error: describeIssue });
  if (resolved.success) return resolved.data;

  // If the schema accepts text at a path, report the error about the text and not about the converted value.
  const pathKeyOf = ({ path }: Issue) => JSON.stringify(path);
  const isAboutText = (issue: Issue) =>
    issue.code !== "invalid_type" && typeof fieldAt(value, issue.path).raw !== "object";
  const aboutText = new Map(asText.error.issues.filter(isAboutText).map((issue) => [pathKeyOf(issue), issue]));
  const issues = resolved.error.issues.map((issue) => aboutText.get(pathKeyOf(issue)) ?? issue);
  throw validationError(issues, value, file);
}

export function validate<Schema extends z.ZodType>(
  value: unknown,
  schema: Schema,
  source: string,
  position?: Position,
): z.output<Schema> {
  const result = schema.safeParse(value, { error: describeIssue });
  if (result.success) return result.data;
  throw validationError(result.error.issues, Field.root(value, { position }), source);
}

type Issue = z.core.$ZodIssue;

function validationError(issues: readonly Issue[], root: Field, source: string): UsageError {
  const messages = issues.map((issue) => {
    const field = fieldAt(root, issue.path);
    const { line } = issue.code === "unrecognized_keys" ? field.get(issue.keys[0] ?? "") : field;
    return [line === undefined ? source : `${source}:${line}`, field.path, issue.message].filter(Boolean).join(": ");
  });
  return new UsageError(messages.join("\n"));
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: "a map",
  record: "a map",
  array: "a list",
  string: "text, in quotes if need be",
  boolean: "true or false",
};

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "It is required.";
  return issue.code === "invalid_type" ? `It must be ${TYPE_NAMES[issue.expected] ?? issue.expected}.` : undefined;
}

/** Refuses a repeated key. kubectl lets the last one win, which here would silently drop a setting. */
function parseStrictly(file: string, text: string): Parsed {
  let parsed: Parsed | undefined;
  try {
    parsed = parseLeniently(text);
    constructFromEvents(parsed.events, { source: parsed.source });
    return parsed;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const location = `${file}:${(error.mark?.line ?? 0) + 1}`;
    if (error.reason === "duplicated mapping key")
      throw new UsageError(`${location}: this key is given twice. Keep one.`);
    if (!parsed) throw new UsageError(`${location}: not valid YAML: ${error.reason}.`);
    return parsed;
  }
}

const SECTIONS = new Set([
  ...["cluster", "staticPods", "ignore", "images", "exceptions"],
  ...["charts", "helm", "kustomize", "gitops", "addOns"],
]);

/** Drops empty sections, such as `exceptions:` with all its entries commented out. Any other null is a mistake. */
function withoutNulls(value: unknown): unknown {
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([key, entry]) => entry !== null || !SECTIONS.has(key)));
}
