import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../tools/checkout";
import type { Json } from "../../unit/components/support/mocks";

export const schema: Json = JSON.parse(readFileSync(join(checkout, "plugin/schema.json"), "utf8"));

/** The step of a path that stands for any item of a list or value of a map. */
export const EACH = "*";

export type Path = (string | number)[];

/** An argument of a component, at any depth. */
export interface Argument {
  /** Such as `["sidecars", "*", "image"]`. */
  readonly path: string[];
  /** Its type and key, such as "Sidecar.image", which are the same wherever the type is used. */
  readonly id: string;
  readonly property: Json;
  readonly isOptional: boolean;
  /** It is an object with arguments of its own, or a list or map of those. */
  readonly hasArguments: boolean;
  /** The keys that the object which holds it must have. */
  readonly requiredBeside: string[];
  readonly parent?: Argument;
}

export const namedType = (type: Json): Json => schema.types[type.$ref?.replace("#/types/", "")];

/** Every argument of a component, each followed by those inside it. */
export function argumentsOf(component: string): Argument[] {
  const { inputProperties, requiredInputs } = schema.resources[`plimsoll:index:${component}`];
  return listed(component, { properties: inputProperties, required: requiredInputs }, []);
}

function listed(typeName: string, type: Json, prefix: string[], parent?: Argument): Argument[] {
  return Object.keys(type.properties)
    .sort()
    .flatMap((key) => {
      const property = type.properties[key];
      const path = [...prefix, key];
      let [inner, innerPath] = [property, path];
      while (inner.items ?? inner.additionalProperties)
        [inner, innerPath] = [inner.items ?? inner.additionalProperties, [...innerPath, EACH]];
      const argument = {
        ...{ path, id: `${typeName}.${key}`, property, parent },
        requiredBeside: type.required ?? [],
        isOptional: !type.required?.includes(key),
        hasArguments: namedType(inner)?.properties !== undefined,
      };
      if (!argument.hasArguments) return [argument];
      return [argument, ...listed(inner.$ref.split(":").at(-1), namedType(inner), innerPath, argument)];
    });
}

/** Every place in `value` that has something at this path. */
export function locate(value: Json, [step, ...rest]: readonly string[]): Path[] {
  if (value === undefined) return [];
  if (step === undefined) return [[]];
  const keys = step === EACH ? Object.keys(value) : [step];
  return keys.flatMap((key) => locate(value[key], rest).map((found) => [key, ...found]));
}

export const valueAt = (root: Json, path: Path): Json => path.reduce((value, key) => value?.[key], root);

/** A copy with this value at that place. Undefined leaves the key out. */
export function withValue(root: Json, [key, ...rest]: Path, value: Json): Json {
  const copy = Array.isArray(root) ? [...root] : { ...root };
  copy[key] = rest.length > 0 ? withValue(root[key], rest, value) : value;
  if (copy[key] === undefined) delete copy[key];
  return copy;
}
