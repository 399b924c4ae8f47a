import { Field } from "../util/field";
import type { StringMap } from "./api-object";
import type { ClusterClient } from "./cluster-client";

/** Lists a whole collection as Fields. */
export async function listAll(client: ClusterClient, path: string, query?: StringMap): Promise<Field[]> {
  const objects: Field[] = [];
  for await (const object of listEach(client, path, query)) objects.push(object);
  return objects;
}

/** Yields the objects one by one, for a collection that may be too large to hold in memory. */
export async function* listEach(client: ClusterClient, path: string, query?: StringMap): AsyncGenerator<Field> {
  for await (const { items } of client.pages(path, query)) for (const item of items) yield Field.root(item);
}
