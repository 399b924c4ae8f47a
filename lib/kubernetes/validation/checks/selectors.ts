import { isMap } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import { matches } from "../../label-selector";
import { dnsSubdomain, labelValue, oneOf, qualifiedName } from "./formats";
import { labels } from "./metadata";
import { is, notIf, requiredIf, when } from "./relations";
import { anything, each, fields, required, since } from "./structure";
import type { Check, Relation } from "./validation";
import { child, isEmpty, valuesOf, type Values } from "./values";

export const SET_OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist"];

export const valuesFitOperator = [
  requiredIf("values", is("operator", ["In", "NotIn"])),
  notIf("values", is("operator", ["Exists", "DoesNotExist"])),
];

export const labelSelector = fields({
  matchLabels: labels,
  matchExpressions: each(
    fields(
      { key: required(qualifiedName), operator: required(oneOf(...SET_OPERATORS)), values: each(labelValue) },
      ...valuesFitOperator,
    ),
  ),
});

const oneValue: Relation = ({ values }, run) => {
  if (isEmpty(values) || itemsOf(values).length > 1)
    run.fail(["values"], "This requirement takes exactly one value.", "Give one value.");
};

export function nodeSelectorTerm(value = anything): Check {
  const operator = required(oneOf(...SET_OPERATORS, "Gt", "Lt"));
  return fields({
    matchExpressions: each(
      fields(
        { key: required(qualifiedName), operator, values: each(value) },
        ...valuesFitOperator,
        when(is("operator", ["Gt", "Lt"]), oneValue),
      ),
    ),
    matchFields: each(
      fields(
        { key: required(oneOf("metadata.name")), operator: required(oneOf("In", "NotIn")), values: each(dnsSubdomain) },
        oneValue,
      ),
    ),
  });
}

export const nodeSelector = fields({ nodeSelectorTerms: required(each(nodeSelectorTerm(since(33, labelValue)))) });

/** Whether the labels are known to lack one of these. */
export function lacksAny(wanted: unknown, given: Values): boolean {
  if (!isMap(wanted)) return false;
  for (const key in wanted) {
    const value = wanted[key];
    if (typeof value !== "string" || value === given[key]) continue;
    const label = child(given, key);
    // A null label reaches the API server as an empty one, or not at all.
    if (label === null ? value !== "" : label === undefined || typeof label === "string") return true;
  }
  return false;
}

/** Whether a label selector is known not to select these labels. */
export function misses(selector: unknown, given: Values): boolean {
  if (lacksAny(child(selector, "matchLabels"), given)) return true;
  return itemsOf(child(selector, "matchExpressions")).some((expression) => {
    const { key, operator, values } = valuesOf(expression) ?? {};
    if (typeof key !== "string" || typeof operator !== "string" || !SET_OPERATORS.includes(operator)) return false;
    const texts = itemsOf(values).filter((value) => typeof value === "string");
    const label = child(given, key);
    const isComplete = operator.endsWith("In") ? texts.length > 0 && texts.length === itemsOf(values).length : true;
    const isKnown = isComplete && (label === undefined || typeof label === "string");
    return isKnown && !matches([{ key, operator, values: texts }], given);
  });
}

/** A controller's `selector` selects the pods of its `template`. */
export function selectsTemplate(isMissed = misses): Relation {
  return ({ selector, template }, run) => {
    const given = valuesOf(child(child(template, "metadata"), "labels"));
    if (isMap(template) && given && isMissed(selector, given)) {
      run.fail(
        ["selector"],
        "The selector does not match the labels of the pod template.",
        "Give template.metadata.labels every label that the selector asks for.",
      );
    }
  };
}
