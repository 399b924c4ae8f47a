// Objects between parsing and the rules, while a GitOps controller may still change them.
import { isMap, textOf, type Position } from "../../../lib/util/field";
import { textAt } from "../../../lib/util/raw-values";
import { readDocuments, type YamlDocument, type YamlError } from "../../../lib/util/yaml/documents";
import type { Project } from "../../config/project";
import type { Names } from "../../engine/finding";
import { documentReader, type DocumentReader, type FileText } from "../files/read";
import { objectsIn } from "../files/text-subjects";
import type { Item } from "../input-error";
import { inNamespace } from "../object-subject";
import { renderedTexts, type Rendered } from "../rendered";

export type Values = Record<string, unknown>;

export interface SourceObject {
  /** It may be shared between clusters, so it is never changed in place. */
  readonly value: Values;
  /** Undefined for a renderer's output, whose lines match no file. */
  readonly position: Position | undefined;
  readonly file: string;
  readonly project: Project;
  readonly read: DocumentReader;
  /** Its names before a controller changed them, by which existing exceptions know it. */
  readonly writtenAs?: Names;
  /** The names that findings show, if one of the real ones holds a Secret's value. */
  readonly shownAs?: Names;
}

/** An error, or a subject that no controller changes. */
export interface OtherItem {
  readonly item: Item;
  readonly project: Project;
}

export interface Parsed {
  readonly objects: readonly SourceObject[];
  readonly others: readonly OtherItem[];
}

export function parseTexts(texts: Iterable<FileText>, project: Project, items: readonly Item[] = []): Parsed {
  const objects: SourceObject[] = [];
  const others = items.map((item) => ({ item, project }));
  for (const fileText of texts) {
    const [read, { file, isRendered }] = [documentReader(fileText), fileText.origin];
    const rest: (YamlDocument | YamlError)[] = [];
    for (const document of readDocuments(fileText.text)) {
      const inside = "value" in document ? objectsIn(document) : [];
      if (inside.length === 0 || !inside.every(({ value }) => isObject(value))) rest.push(document);
      else
        for (const { value, position } of inside)
          objects.push({ value: value as Values, position: isRendered ? undefined : position, file, project, read });
    }
    for (const item of read(rest)) others.push({ item, project });
  }
  return { objects, others };
}

const parsedOutput = new WeakMap<Rendered, Parsed>();

/** The same output is parsed once. */
export function parseRendered(rendered: Rendered, project: Project): Parsed {
  const parsed = parsedOutput.get(rendered) ?? parseTexts(renderedTexts(rendered), project, rendered.notInspected);
  parsedOutput.set(rendered, parsed);
  return parsed;
}

function isObject(value: unknown): boolean {
  return isMap(value) && typeof value.apiVersion === "string" && typeof value.kind === "string";
}

export const groupOf = (value: Values) => textOf(value.apiVersion).replace(/\/?[^/]*$/, "");

/** Either is empty if the object has none. */
export function namesOf(value: Values): Required<Names> {
  return { namespace: textAt(value, "metadata", "namespace"), name: textAt(value, "metadata", "name") };
}

/** A cluster holds at most one object with each key. */
export function keyOf(kind: unknown, { namespace, name = "" }: Names): string {
  return `${textOf(kind)}/${namespace || "default"}/${name}`;
}

export const keyOfObject = ({ value }: SourceObject) => keyOf(value.kind, namesOf(value));

export function withValue(object: SourceObject, value: Values): SourceObject {
  return value === object.value ? object : { ...object, value, writtenAs: object.writtenAs ?? namesOf(object.value) };
}

/** Puts the objects that name no namespace in this one. */
export function withDefaultNamespace(objects: readonly SourceObject[], namespace = ""): SourceObject[] {
  return objects.map((object) =>
    namespace ? withValue(object, inNamespace(object.value, namespace) as Values) : object,
  );
}

/** Merges maps at any depth. Anything else in `over` takes the place of what is under it. */
export function merged(under: Values, over: Values): Values {
  const entries = Object.entries(over).map(([key, value]) => {
    const old = Object.hasOwn(under, key) ? under[key] : undefined;
    return [key, isMap(value) && isMap(old) ? merged(old, value) : value] as const;
  });
  return { ...under, ...Object.fromEntries(entries) };
}

/** A copy with each text changed, keys included. */
export function mapTexts(value: unknown, change: (text: string, isKey?: boolean) => unknown): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isMap(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [textOf(change(key, true)), mapTexts(child, change)]),
  );
}

/** The first YAML document of a text, if that is valid. */
export function parseValue(text: string): unknown {
  const [document] = readDocuments(text);
  return document && "value" in document ? document.value : undefined;
}
