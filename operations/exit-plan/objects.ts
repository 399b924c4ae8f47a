import { fullNameOf } from "../../lib/kubernetes/metadata";
import { distinct } from "../../lib/util/natural-order";
import type { Field } from "../../lib/util/field";
import type { Manifest } from "../../lib/kubernetes/manifest";
import { Multimap } from "../../lib/util/multimap";

export const describeManifest = ({ kind, root }: Manifest) => `${kind} ${fullNameOf(root)}`;

const walked = new WeakMap<Field, Field[]>();

/** Returns every field of an object, at any depth. It skips a CRD's schema, which only describes fields. */
export function fieldsOf(root: Field): readonly Field[] {
  const known = walked.get(root);
  if (known) return known;
  const fields: Field[] = [];
  const walk = (field: Field) => {
    fields.push(field);
    if (field.key === "openAPIV3Schema") return;
    field.entries().forEach(walk);
    field.items().forEach(walk);
  };
  walk(root);
  walked.set(root, fields);
  return fields;
}

/** Removes duplicates, sorts the items, and lists the objects that use each. */
export function withUsers<Item extends object>(
  uses: readonly (readonly [Item, Manifest])[],
): (Item & { usedBy: string[] })[] {
  const users = new Multimap<Manifest>();
  const items = new Map(uses.map(([item]) => [JSON.stringify(item), item]));
  for (const [item, user] of uses) users.add(JSON.stringify(item), user);
  return [...items]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([key, item]) => ({ ...item, usedBy: distinct(users.get(key).map(describeManifest)) }));
}
