import { distinct, fullNameOf } from "../../cluster/list";
import type { Field } from "../../kubernetes/field";
import type { Manifest } from "../../kubernetes/manifest";
import { Multimap } from "../../kubernetes/multimap";

export const describeObject = ({ kind, root }: Manifest) => `${kind} ${fullNameOf(root)}`;

/** Every field of an object, at any depth. A CRD's schema only describes fields, so it is left out. */
export function* fieldsOf(field: Field): Generator<Field> {
  yield field;
  if (field.key === "openAPIV3Schema") return;
  for (const child of [...field.entries(), ...field.items()]) yield* fieldsOf(child);
}

/** Each thing once, in order, with the objects that use it. */
export function byUse<Thing extends object>(
  uses: readonly (readonly [Thing, Manifest])[],
): (Thing & { usedBy: string[] })[] {
  const users = new Multimap<Manifest>();
  const things = new Map(uses.map(([thing]) => [JSON.stringify(thing), thing]));
  for (const [thing, user] of uses) users.add(JSON.stringify(thing), user);
  return [...things]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([key, thing]) => ({ ...thing, usedBy: distinct(users.get(key).map(describeObject)) }));
}
