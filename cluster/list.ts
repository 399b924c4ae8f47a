import { Field } from "../kubernetes/field";
import type { ClusterClient } from "./client";

export async function listAll(client: ClusterClient, path: string, query?: Record<string, string>): Promise<Field[]> {
  const objects: Field[] = [];
  for await (const page of client.list(path, query)) objects.push(...page.map((object) => Field.root(object)));
  return objects;
}

/** For a collection that may be too large to hold. */
export async function* listEach(
  client: ClusterClient,
  path: string,
  query?: Record<string, string>,
): AsyncGenerator<Field> {
  for await (const page of client.list(path, query)) for (const object of page) yield Field.root(object);
}

export const nameOf = (object: Field) => object.get("metadata", "name").text() ?? "";
export const namespaceOf = (object: Field) => object.get("metadata", "namespace").text() ?? "";
export const labelOf = (object: Field, key: string) => object.get("metadata", "labels", key).text();
export const annotationOf = (object: Field, key: string) => object.get("metadata", "annotations", key).text();

/** With its namespace, if it has one. */
export const fullNameOf = (object: Field) => [namespaceOf(object), nameOf(object)].filter(Boolean).join("/");

export function hasCondition(object: Field, type: string): boolean {
  const conditions = object.get("status", "conditions").items();
  return conditions.some((condition) => condition.get("type").raw === type && condition.get("status").raw === "True");
}

/** With numbers in their order, so that gpu-10 comes after gpu-9. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Each once and in order, without the empty ones. */
export function distinct(values: Iterable<string | undefined>): string[] {
  return [...new Set(values)].filter((value): value is string => Boolean(value)).sort(byName);
}
