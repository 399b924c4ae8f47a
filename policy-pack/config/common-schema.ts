// The parts from which the schemas of Plimsoll's own files are made.
import * as z from "zod";
import { suggest } from "../../lib/util/suggestion";

export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => `"${key}" is not a setting. ${suggest(key, Object.keys(shape))}`).join(" ")
        : undefined,
  });
}

export function oneOf<const Value extends string>(values: readonly Value[]) {
  return z.enum(values, {
    error: ({ input }) =>
      typeof input === "string"
        ? `"${input}" is not allowed. ${suggest(input, values)}`
        : `Use one of: ${values.join(", ")}.`,
  });
}

export const text = z.string().trim().min(1, "It must not be empty.");
