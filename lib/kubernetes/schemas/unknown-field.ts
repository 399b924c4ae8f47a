import { valueAt, type Key } from "../../util/field";
import { editDistance, nearestTo } from "../../util/suggestion";
import type { Fault } from "./fault";

/** How to move through a built-in schema or a custom resource's. */
export interface Layout<Schema> {
  /** Undefined unless the schema has named fields. */
  fieldsOf(schema: Schema): ReadonlyMap<string, Schema> | undefined;
  /** The schema of a list's items or a map's values. */
  elementOf(schema: Schema): Schema | undefined;
  isList(schema: Schema): boolean;
}

interface Hint {
  readonly fix: string;
  readonly meant: readonly Key[];
}

const MOST_PLACES = 3;
/** A longer key is no misspelling, and the distance to it would be slow to compute. */
const LONGEST_NAME = 100;

/** The fault for a field that the schema lacks. It names the nearest field, or the level at which this one belongs. */
export function unknownField<Schema>(path: Key[], object: unknown, root: Schema, layout: Layout<Schema>): Fault {
  const [name, parent] = [String(path.at(-1)), path.slice(0, -1)];
  const levels = levelsAlong(parent, root, layout);
  const siblings = levels[0]?.fields ?? new Map<string, Schema>();
  const nearest = name.length > LONGEST_NAME ? undefined : nearestTo(name, [...siblings.keys()]);
  const misspelt =
    nearest === undefined ? undefined : { fix: `Did you mean "${nearest}"?`, meant: [...parent, nearest] };

  function up(count: 1 | 2): Hint | undefined {
    const level = levels[count];
    if (!level?.fields.has(name) || valueAt(object, [...level.path, name]) != null) return undefined;
    const fix = `It belongs ${count === 1 ? "one level" : "two levels"} up. Check its indentation.`;
    return { fix, meant: [...level.path, name] };
  }

  function down(count: 1 | 2, { onlyIfWritten = false } = {}): Hint | undefined {
    const all = placesOf(name, siblings, count, layout);
    // A key that is written just above, with nothing under it, is the sign of a missing indent.
    const written = all.filter(([first = ""]) => valueAt(object, [...parent, first]) === null);
    const places = (written.length > 0 || onlyIfWritten ? written : all).slice(0, MOST_PLACES);
    if (!places[0]) return undefined;
    const under = places.map((place) => `\`${place.join(".").replaceAll(".0", "[]")}\``).join(" or ");
    const fix = `It belongs ${count === 1 ? "one level" : "two levels"} down, under ${under}.`;
    return { fix, meant: [...parent, ...places[0], name] };
  }

  const isClose = nearest !== undefined && editDistance(name, nearest) <= 1;
  const hint =
    (isClose ? misspelt : undefined) ??
    down(1, { onlyIfWritten: true }) ??
    up(1) ??
    down(1) ??
    misspelt ??
    down(2) ??
    up(2);
  return {
    path,
    type: "unknown-field",
    message: "The schema has no such field here.",
    ...(hint ?? { fix: "Remove it. `kubectl explain` lists the fields that exist." }),
  };
}

/** The schemas with named fields that lead to a path, innermost first. */
function levelsAlong<Schema>(path: readonly Key[], root: Schema, layout: Layout<Schema>) {
  const levels: { path: Key[]; fields: ReadonlyMap<string, Schema> }[] = [];
  let schema: Schema | undefined = root;
  for (let depth = 0; schema !== undefined && depth <= path.length; depth++) {
    const fields = layout.fieldsOf(schema);
    if (fields) levels.unshift({ path: path.slice(0, depth), fields });
    schema = fields?.get(String(path[depth])) ?? layout.elementOf(schema);
  }
  return levels;
}

/** The paths, this many fields deep, below which a field of this name exists. */
function placesOf<Schema>(
  name: string,
  fields: ReadonlyMap<string, Schema>,
  depth: number,
  layout: Layout<Schema>,
): Key[][] {
  return [...fields].flatMap(([key, schema]) => {
    const item = layout.isList(schema) ? layout.elementOf(schema) : undefined;
    const inner = key === "status" ? undefined : layout.fieldsOf(item ?? schema);
    const place = item === undefined ? [key] : [key, 0];
    if (!inner) return [];
    if (depth === 1) return inner.has(name) ? [place] : [];
    return placesOf(name, inner, depth - 1, layout).map((deeper) => [...place, ...deeper]);
  });
}
