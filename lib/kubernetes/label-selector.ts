import { holdsUnknown, isMap, textOf, type Field } from "../util/field";

export type Labels = Readonly<Record<string, unknown>>;

export interface Requirement {
  readonly key: string;
  readonly operator: string;
  readonly values: readonly string[];
}

/** Every requirement must be met, so an empty selector matches everything. */
export type Selector = readonly Requirement[];

/** Undefined when there is no selector, or when any part of it is unknown. */
export function selectorOf(field: Field): Selector | undefined {
  if (!field.isPresent) return undefined;
  const selector = [
    ...field
      .get("matchLabels")
      .entries()
      .map((label) => ({ key: String(label.key), operator: "In", values: [label.scalar() ?? ""] })),
    ...field
      .get("matchExpressions")
      .items()
      .map((expression) => ({
        key: expression.get("key").scalar() ?? "",
        operator: expression.get("operator").text() ?? "",
        values: expression
          .get("values")
          .items()
          .map((value) => value.scalar() ?? ""),
      })),
  ];
  return holdsUnknown(field.raw) ? undefined : selector;
}

export function matches(selector: Selector, labels: Labels): boolean {
  return selector.every(({ key, operator, values }) => {
    const exists = Object.hasOwn(labels, key);
    const isListed = exists && values.includes(textOf(labels[key]));
    if (operator === "In" || operator === "NotIn") return isListed === (operator === "In");
    return operator === "Exists" ? exists : operator === "DoesNotExist" && !exists;
  });
}

export function labelsOf(metadata: Field): Labels | undefined {
  const { raw } = metadata.get("labels");
  if (holdsUnknown(raw)) return undefined;
  return isMap(raw) ? raw : {};
}
