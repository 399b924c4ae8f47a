import { textOf } from "../../../../lib/util/field";
import { FollowLimit } from "../not-followed";
import { mapTexts, type Values } from "../objects";
import { renderGoTemplate } from "./go-template";

/** With keys such as `cluster.name`, as the older template syntax and selectors take parameters. */
export function flattened(parameters: unknown, prefix = ""): Record<string, string> {
  if (typeof parameters !== "object" || parameters === null) return { [prefix]: textOf(parameters) };
  return Object.fromEntries(
    Object.entries(parameters).flatMap(([key, value]) =>
      Object.entries(flattened(value, prefix ? `${prefix}.${key}` : key)),
    ),
  );
}

/** Renders each text in a value. The older syntax leaves a name that is not a parameter as it is. */
export function rendered(value: unknown, parameters: Values, isGoTemplate: boolean): unknown {
  return mapTexts(value, (text) => {
    if (!text.includes("{{")) return text;
    if (isGoTemplate) return renderGoTemplate(text, parameters);
    let added = 0;
    return text.replace(/\{\{([^{}]*)\}\}/g, (whole, name: string) => {
      const replacement = Object.hasOwn(parameters, name.trim()) ? textOf(parameters[name.trim()]) : whole;
      if ((added += replacement.length) > FollowLimit.text) throw new RangeError("The template's result is too long.");
      return replacement;
    });
  });
}
