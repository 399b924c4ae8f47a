// The parameters of Argo Workflows and Tekton, which a run may choose and which often have a default.
import { isMap, UNKNOWN } from "../util/field";
import { holdsVariable } from "./variables";

const REFERENCE = /\$\((?:inputs\.)?params\.([\w-]+)\)|\{\{\s*(?:workflow|inputs)\.parameters\.([\w-]+)\s*\}\}/g;
/** No image's name is longer. */
const MAX_LENGTH = 4096;

/**
 * Returns a function that fills in each parameter to which the resource gives exactly one value. Scopes are not
 * followed, so a name that has several values anywhere in it is unknown, and so is the whole text.
 */
export function parametersIn(spec: unknown): (text: string) => string | typeof UNKNOWN {
  const values = new Map<unknown, unknown>();
  function visit(value: unknown): void {
    if (typeof value !== "object" || value === null) return;
    for (const [key, child] of Object.entries(value)) {
      if ((key === "params" || key === "parameters") && Array.isArray(child)) child.filter(isMap).forEach(declare);
      else visit(child);
    }
  }
  function declare({ name, value, default: fallback, valueFrom }: Record<string, unknown>): void {
    const given = valueFrom == null ? (value ?? fallback) : UNKNOWN;
    if (given != null) values.set(name, values.has(name) && values.get(name) !== given ? UNKNOWN : given);
  }
  visit(spec);

  return (text) => {
    let length = text.length;
    const filled = text.replace(REFERENCE, (reference, ofTekton?: string, ofArgo?: string) => {
      const value = values.get(ofTekton ?? ofArgo);
      return typeof value === "string" && value !== "" && (length += value.length) <= MAX_LENGTH ? value : reference;
    });
    return holdsVariable(filled) ? UNKNOWN : filled;
  };
}
