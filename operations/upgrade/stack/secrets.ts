import { Field, isMap } from "../../../lib/util/field";
import { isDefaultProvider, type EngineResult } from "../../pulumi/engine";
import type { ConfigValue } from "../../pulumi/project";

/** A shorter value, such as "true" or a port, appears in other text by chance. */
const MIN_LENGTH = 8;

/** The values of a stack's secret config, which must not reach the record. */
export class Secrets {
  private readonly forms: readonly { readonly key: string; readonly text: string }[];
  private readonly short: readonly RegExp[];

  constructor(config: Readonly<Record<string, ConfigValue | undefined>>, stored: Field) {
    const values = Object.entries(config).flatMap(([key, entry]) => {
      const marks =
        stored.entries().find((field) => key === field.key || key.endsWith(`:${field.key}`)) ?? Field.root(undefined);
      return entry?.secret ? secretsIn(entry.objectValue ?? entry.value, marks).map((text) => ({ key, text })) : [];
    });
    this.short = values
      .filter(({ text }) => text.length > 0 && text.length < MIN_LENGTH)
      .sort((a, b) => b.text.length - a.text.length)
      .map(({ text }) => wholeWord(text));
    this.forms = values
      .filter(({ text }) => text.length >= MIN_LENGTH)
      .flatMap(({ key, text }) => encodingsOf(text).map((form) => ({ key, text: form })))
      .sort((a, b) => b.text.length - a.text.length);
  }

  /** Returns the config key of a secret that these bytes contain. */
  keyIn(bytes: Buffer): string | undefined {
    return this.forms.find(({ text }) => bytes.includes(text))?.key;
  }

  /** Returns a copy of the data with the secrets replaced. */
  redact<Data>(data: Data): Data {
    const hide = (text: string) => this.forms.reduce((rest, form) => rest.replaceAll(form.text, "[secret]"), text);
    return JSON.parse(
      JSON.stringify(data, (key, value: unknown) =>
        typeof value === "string" && !NEVER_REDACTED.has(key) ? hide(value) : value,
      ),
    ) as Data;
  }

  /** Also redacts short secrets, as whole words, because a program can put one in a name or a key. */
  redactResult({ steps, failed, providers, assessment, succeeded }: EngineResult): EngineResult {
    const hide = (text: string) => this.short.reduce((rest, word) => rest.replace(word, "[secret]"), text);
    const hideName = (urn: string) =>
      urn.replace(/^((?:.*?::){3})(.*)/s, (_, type: string, name: string) => type + hide(name));
    const findings = assessment?.findings.map(({ name, namespace, urn, path, message, fix, parts, ...rest }) => ({
      ...rest,
      ...(parts && { parts: parts.map((part) => ({ ...part, path: hide(part.path), message: hide(part.message) })) }),
      ...{ name: name && hide(name), namespace: namespace && hide(namespace), urn: urn && hideName(urn) },
      ...{ path: hide(path), message: hide(message), fix: hide(fix) },
    }));
    return {
      succeeded,
      steps: steps.map(({ operation, urn, paths }) => ({ operation, urn: hideName(urn), paths: paths.map(hide) })),
      failed: failed.map(hideName),
      providers: providers.map((urn) => (isDefaultProvider(urn) ? urn : hideName(urn))),
      assessment: assessment && findings && { ...assessment, findings },
    };
  }
}

/** Matches the text unless it is part of a longer word, a version or a list index. */
function wholeWord(text: string): RegExp {
  const literal = text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\p{N}[]|\\d\\.)${literal}(?![\\p{L}\\p{N}]|\\.\\d)`, "gu");
}

/** Returns the encodings in which a log, a test report or a request might hold the text. */
function encodingsOf(text: string): string[] {
  const inXml = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const inAttribute = inXml.replaceAll('"', "&quot;");
  const escaped = [inXml, inAttribute, inAttribute.replaceAll("'", "&apos;"), JSON.stringify(text).slice(1, -1)];
  // In a longer base64 text, such as basic authentication, the first and last characters depend on the adjacent bytes.
  const inBase64 = [0, 1, 2].map((offset) => {
    const bytes = Buffer.from(" ".repeat(offset) + text);
    return bytes.toString("base64").slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
  return [...new Set([text, ...escaped, encodeURIComponent(text), Buffer.from(text).toString("base64"), ...inBase64])];
}

/**
 * Only Plimsoll sets these fields, and it reads them back. They are not redacted, even if a secret equals a word such
 * as "mandatory".
 */
const NEVER_REDACTED = new Set([
  ...[
    "kind",
    "check",
    "result",
    "outcome",
    "verdict",
    "level",
    "status",
    "topic",
    "category",
    "role",
    "type",
    "source",
  ],
  ...["project", "stack", "id", "plan", "digest", "code", "configuration", "state", "savedPlan"],
  ...["from", "to", "time", "takenAt", "expires", "endOfSupport", "version", "proxyMode"],
]);

/**
 * Pulumi marks a whole object as secret if any part is. The settings file says which parts. Without it, all parts
 * count.
 */
function secretsIn(value: unknown, marks: Field): string[] {
  if (typeof value === "string") return marks.isPresent && !marks.get("secure").isPresent ? [] : [value];
  const parts = Array.isArray(value) ? [...value.entries()] : isMap(value) ? Object.entries(value) : [];
  return parts.flatMap(([key, part]) => secretsIn(part, marks.get(key)));
}
