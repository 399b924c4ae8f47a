import { readFileSync } from "node:fs";
import { load, YAMLException } from "js-yaml";
import type { z } from "zod";
import { Field, isMap, type Key, type Position } from "../../kubernetes/field";
import { decodeText } from "../../kubernetes/yaml/decode";
import { readDocuments } from "../../kubernetes/yaml/documents";
import { CannotRun, messageOf } from "../cannot-run";
import { baselineSchema, configSchema } from "./schema";

export const readConfig = (file: string) => readValidated(file, configSchema);
export const readBaseline = (file: string) => readValidated(file, baselineSchema);

/** Reads one of Plimsoll's own files, and names every fault in it with its line. */
export function readValidated<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  let text: string;
  try {
    text = decodeText(readFileSync(file));
  } catch (error) {
    throw new CannotRun(`Cannot read ${file}: ${messageOf(error)}`);
  }
  const [document, second] = readDocuments(text);
  if (document && "fault" in document)
    throw new CannotRun(`${file}:${document.faultLine}: not valid YAML: ${document.fault}.`);
  if (second)
    throw new CannotRun(
      `${file}:${"fault" in second ? second.line : second.position.line}: a second YAML document starts here. Merge it into the first.`,
    );
  refuseRepeatedKeys(file, text);
  return validate(withoutNulls(document?.value ?? {}), schema, file, document?.position);
}

export function validate<Schema extends z.ZodType>(
  value: unknown,
  schema: Schema,
  source: string,
  position?: Position,
): z.output<Schema> {
  const result = schema.safeParse(value, { error: explain });
  if (result.success) return result.data;
  const root = Field.root(value, { position });
  const faults = result.error.issues.map((issue) => {
    const field = issue.path.reduce((parent, key) => parent.get(key as Key), root);
    const { line } = issue.code === "unrecognized_keys" ? field.get(issue.keys[0] ?? "") : field;
    return [line === undefined ? source : `${source}:${line}`, field.path, issue.message].filter(Boolean).join(": ");
  });
  throw new CannotRun(faults.join("\n"));
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: "a map",
  record: "a map",
  array: "a list",
  string: "text, in quotes if need be",
  boolean: "true or false",
};

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "It is required.";
  return issue.code === "invalid_type" ? `It must be ${TYPE_NAMES[issue.expected] ?? issue.expected}.` : undefined;
}

/** kubectl lets the last of two equal keys win. Here that would silently drop a setting. */
function refuseRepeatedKeys(file: string, text: string): void {
  try {
    load(text);
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason !== "duplicated mapping key") return;
    throw new CannotRun(`${file}:${(error.mark?.line ?? 0) + 1}: this key is given twice. Keep one.`);
  }
}

/** An empty section, such as `exceptions:` with all its entries commented out, is no setting. An empty value is a slip. */
function withoutNulls(value: unknown): unknown {
  if (!isMap(value)) return value;
  const sections = ["cluster", "staticPods", "ignore", "images", "exceptions"];
  return Object.fromEntries(Object.entries(value).filter(([key, entry]) => entry !== null || !sections.includes(key)));
}
