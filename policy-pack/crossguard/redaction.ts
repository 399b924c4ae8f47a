import { FEATURE_GATES } from "../../lib/kubernetes/releases/feature-gates";
import { isFieldName } from "../../lib/kubernetes/schemas/built-in";
import { textOf, type Key } from "../../lib/util/field";
import type { Finding } from "../engine/finding";
import { keysOf, pathOf } from "./field-path";
import type { SecretValue } from "./resource";

/** The text that replaces a secret in a finding, as in Pulumi's own output. */
export const SECRET = "[secret]";

/** Shorter secrets occur in other text by chance, so they are not searched for. Pulumi does the same. */
const MIN_SECRET_LENGTH = 3;
/** Charts truncate the names that they generate, so a name may hold only the start of a secret. */
const MAX_LENGTH_IN_NAME = 24;

/** The maps whose keys the user chooses. All other keys are Kubernetes field names. */
const USER_KEYED = new Set<Key | undefined>([
  ...["data", "stringData", "binaryData", "labels", "annotations", "matchLabels", "nodeSelector"],
  ...["hard", "limits", "requests", "parameters", "featureGates"],
]);

/** The keys on the path to a pod in built-in kinds. In a custom resource, that path may have user-defined keys. */
const TO_POD = new Set<Key>(["spec", "template", "jobTemplate"]);
const POD_PARTS = new Set<Key>(["spec", "containers", "initContainers", "volumes"]);

/** Matches the gate's name in the only message that quotes free text. */
const UNKNOWN_GATE = /(?<=has no feature gate )\w+(?=,)/;

/** Takes one resource's Pulumi secrets out of the findings about it. */
export class Redaction {
  private readonly paths: ReadonlySet<string>;
  /** Only secrets that are scalars. The values in a secret map or list include common words such as "restricted". */
  private readonly texts: readonly string[];
  private readonly inNames: readonly string[];

  /** `isRendered` means that a chart generated the objects, and may have put any value anywhere. */
  constructor(
    own: readonly SecretValue[],
    ofProvider: readonly SecretValue[],
    private readonly isRendered: boolean,
  ) {
    const values = [...own, ...ofProvider].map(({ value }) => value);
    const searchable = (all: readonly unknown[]) =>
      all.flatMap((value) =>
        typeof value !== "boolean" && textOf(value).length >= MIN_SECRET_LENGTH ? textOf(value) : [],
      );
    this.paths = new Set(own.map(({ keys }) => pathOf(keys)));
    this.texts = searchable(values).sort((a, b) => b.length - a.length);
    this.inNames = searchable(isRendered ? values.flatMap(leavesOf) : values).map((text) =>
      alphanumerics(text).slice(0, MAX_LENGTH_IN_NAME),
    );
  }

  apply(finding: Finding): Finding {
    const { namespace, name, path, message, fix } = finding;
    const keys = keysOf(path);
    const pod = keys.findLastIndex((key) => POD_PARTS.has(key));
    // An invalid object may have a key of the user's own anywhere.
    const mayBeOwn = (key: Key, at: number) =>
      (finding.rule === "invalid-object" && !isFieldName(String(key))) || (at < pod && !TO_POD.has(key));
    const shown = keys.map((key, at) => (this.hidesKey(key, keys.slice(0, at), mayBeOwn(key, at)) ? SECRET : key));
    const mayQuote = this.isRendered || this.isInSecret(keys);
    return {
      ...finding,
      namespace: namespace && (this.hidesName(namespace, "namespace") ? SECRET : namespace),
      name: name && (this.hidesName(name, "name", "generateName") ? SECRET : name),
      path: shown.includes(SECRET) ? pathOf(shown) : path,
      message: this.withoutTexts(mayQuote ? message.replace(UNKNOWN_GATE, SECRET) : message),
      fix: this.withoutTexts(fix),
      ...(finding.parts && {
        parts: finding.parts.map((part) => {
          const { path, message } = this.apply({ ...finding, ...part, parts: undefined });
          return { ...part, path, message };
        }),
      }),
    };
  }

  private hidesName(name: string, ...fields: string[]): boolean {
    return fields.some((field) => this.isInSecret(["metadata", field])) || this.holdsSecret(name);
  }

  private hidesKey(key: Key, parents: readonly Key[], mayBeOwn: boolean): boolean {
    const isUserDefined = USER_KEYED.has(parents.at(-1)) || mayBeOwn;
    if (typeof key === "number" || !isUserDefined) return false;
    if (parents.at(-1) === "featureGates" && FEATURE_GATES.history(key).length > 0) return false;
    return this.isInSecret(parents) || this.holdsSecret(key);
  }

  private isInSecret(keys: readonly Key[]): boolean {
    return keys.some((_key, at) => this.paths.has(pathOf(keys.slice(0, at + 1))));
  }

  private holdsSecret(name: string): boolean {
    const plain = alphanumerics(name);
    return this.inNames.some((text) => text !== "" && plain.includes(text));
  }

  private withoutTexts(message: string): string {
    return this.texts.reduce((rest, text) => rest.replaceAll(text, SECRET), message);
  }
}

/** Charts change the case and the punctuation of a value to make a name of it. */
const alphanumerics = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function leavesOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];
}
