// Changes to objects. They know the API server's own OpenAPI document, and nothing about Plimsoll's checks.
import { isMap } from "../../../../lib/util/field";
import type { Random } from "./random";

/** A kind's schema, and a look-up that follows its references. */
export interface OpenApi {
  readonly root;
  resolve(schema);
}

/** A place in an object. */
interface Place {
  readonly parent;
  readonly key: string | number;
  readonly value;
  readonly schema;
  readonly path: string;
}

function placesIn(parent, schema, api: OpenApi, path = ""): Place[] {
  if (typeof parent !== "object" || parent === null) return [];
  return Object.entries(parent).flatMap(([name, value]) => {
    // A client chooses the URL by these two.
    if (path === "" && (name === "apiVersion" || name === "kind")) return [];
    const own = api.resolve(schema?.properties?.[name] ?? schema?.items ?? schema?.additionalProperties);
    const place = {
      parent,
      key: Array.isArray(parent) ? Number(name) : name,
      value,
      schema: own,
      path: `${path}.${name}`,
    };
    return [place, ...placesIn(value, own, api, place.path)];
  });
}

const NUMBERS = [0, -1, 1, 2, 101, 1000, 65536, 2 ** 31 - 1, 2 ** 31, 2 ** 40, 1.5];
const WORDS = [
  "a",
  "web",
  "Web",
  "1",
  "0",
  "50%",
  "150%",
  "2Gi",
  "1.5",
  "*",
  "..",
  "/tmp",
  "a.b/c",
  "10.0.0.1",
  "true",
];
const BAD_CHARACTERS = [" ", "_", "/", ".", "-", ":", "%", "=", "*", "é", "\n", "../"];

function remove({ parent, key }: Place): void {
  if (Array.isArray(parent)) parent.splice(key as number, 1);
  else delete parent[key];
}

function respell(text: string, random: Random): string {
  const at = random.below(text.length + 1);
  return random.pick([
    text.toUpperCase(),
    text.toLowerCase(),
    text.charAt(0).toUpperCase() + text.slice(1),
    text.slice(0, at) + text.slice(at + 1),
    text.slice(0, at) + random.pick(BAD_CHARACTERS) + text.slice(at),
    random.pick(BAD_CHARACTERS) + text,
    text + random.pick(BAD_CHARACTERS),
    text.padEnd(random.pick([16, 53, 64, 254]), "x"),
  ]);
}

/** A value of the schema's type. A map gets its required fields and some others. */
function generate(schema, api: OpenApi, random: Random, texts: string[], depth = 0) {
  const part = (inner) => generate(api.resolve(inner), api, random, texts, depth + 1);
  if (schema?.enum) return random.pick(schema.enum);
  const type = schema?.type ?? random.pick(schema?.oneOf ?? [])?.type;
  if (type === "boolean") return random.below(2) === 0;
  if (type === "integer" || type === "number") return random.pick(NUMBERS);
  if (type === "array") return [part(schema.items)];
  if (type !== "object") return random.pick(random.below(2) ? WORDS : texts);
  if (schema.additionalProperties) return { [random.pick(texts)]: part(schema.additionalProperties) };
  const names = depth > 4 ? [] : Object.keys(schema.properties ?? {});
  const chosen = names.filter((name) => schema.required?.includes(name) || random.below(names.length) === 0);
  return Object.fromEntries(chosen.map((name) => [name, part(schema.properties[name])]));
}

interface Scene {
  readonly places: Place[];
  readonly random: Random;
  readonly api: OpenApi;
  /** Every string in any of the valid objects. */
  readonly texts: string[];
}

const set = ({ parent, key }: Place, value) => void (parent[key] = value);
const isScalar = ({ value }: Place) => typeof value !== "object";
const alike = (place: Place, { places, random }: Scene) =>
  random.pick(places.filter((other) => isScalar(other) && typeof other.value === typeof place.value));

interface Mutation {
  fits(place: Place): boolean;
  apply(place: Place, scene: Scene): void;
}

const anywhere = () => true;
const inMap = ({ parent }: Place) => isMap(parent);

const MUTATIONS: Record<string, Mutation> = {
  delete: { fits: anywhere, apply: remove },
  "set to null": { fits: anywhere, apply: (place) => set(place, null) },
  empty: {
    fits: anywhere,
    apply: (place) =>
      set(
        place,
        Array.isArray(place.value) ? [] : { object: {}, string: "", number: 0, boolean: false }[typeof place.value],
      ),
  },
  rename: {
    fits: inMap,
    apply(place, { random }) {
      remove(place);
      place.parent[respell(String(place.key), random)] = place.value;
    },
  },
  move: {
    fits: inMap,
    apply(place, { places, random }) {
      const homes = places.filter(({ value, path }) => isMap(value) && !`${path}.`.startsWith(`${place.path}.`));
      remove(place);
      if (homes.length > 0) random.pick(homes).value[place.key] = place.value;
    },
  },
  retype: {
    fits: anywhere,
    apply: (place, { random }) => set(place, random.pick([JSON.stringify(place.value), 8080, true, [place.value], {}])),
  },
  duplicate: {
    fits: ({ parent }) => Array.isArray(parent),
    apply: ({ parent, value }) => void parent.push(structuredClone(value)),
  },
  "other number": {
    fits: ({ value }) => typeof value === "number",
    apply: (place, { random }) => set(place, random.pick([...NUMBERS, -place.value, place.value * 100])),
  },
  respell: {
    fits: ({ value }) => typeof value === "string",
    apply: (place, { random }) => set(place, respell(place.value, random)),
  },
  swap: {
    fits: isScalar,
    apply(place, scene) {
      const other = alike(place, scene);
      set(place, other.value);
      set(other, place.value);
    },
  },
  "copy another field": { fits: isScalar, apply: (place, scene) => set(place, alike(place, scene).value) },
  "replace from the schema": {
    fits: anywhere,
    apply: (place, { api, random, texts }) => set(place, generate(place.schema, api, random, texts)),
  },
  "add from the schema": {
    fits: ({ value, schema }) => isMap(value) && schema?.properties !== undefined,
    apply({ value, schema }, { api, random, texts }) {
      const name = random.pick(Object.keys(schema.properties));
      value[name] = generate(api.resolve(schema.properties[name]), api, random, texts);
    },
  },
};

export const textsIn = (value): string[] =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(textsIn);

/** A copy of the object with one change, and a description of it. */
export function mutate(original, api: OpenApi, texts: string[], random: Random) {
  for (;;) {
    const object = structuredClone(original);
    const places = placesIn(object, api.root, api);
    const [name, { fits, apply }] = random.pick(Object.entries(MUTATIONS));
    const place = random.pick(places.filter(fits));
    if (!place) continue;
    apply(place, { places, random, api, texts });
    if (JSON.stringify(object) !== JSON.stringify(original)) return { object, change: `${name} at ${place.path}` };
  }
}

export const sizeOf = (value): number =>
  typeof value === "object" && value !== null
    ? (Object.values(value).reduce((sum: number, part) => sum + sizeOf(part), 1) as number)
    : 1;
