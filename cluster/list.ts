import { Field } from "../kubernetes/field";
import type { ClusterClient } from "./client";

export async function listAll(client: ClusterClient, path: string, query?: Record<string, string>): Promise<Field[]> {
  const objects: Field[] = [];
  for await (const page of client.list(path, query)) objects.push(...page.map((object) => Field.root(object)));
  return objects;
}

export const nameOf = (object: Field) => object.get("metadata", "name").text() ?? "";
export const namespaceOf = (object: Field) => object.get("metadata", "namespace").text() ?? "";
export const labelOf = (object: Field, key: string) => object.get("metadata", "labels", key).text();
export const annotationOf = (object: Field, key: string) => object.get("metadata", "annotations", key).text();

/** With numbers in their order, so that gpu-10 comes after gpu-9. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;
