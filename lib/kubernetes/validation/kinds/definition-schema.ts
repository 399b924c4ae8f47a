// What makes the schema in a CustomResourceDefinition structural. Its defaults, patterns and CEL are not checked.
import { isMap } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import { notBlank, oneOf } from "../checks/formats";
import { exactlyIf, is, onlyIf, requiredIf } from "../checks/relations";
import { anything, each, evenZero, fields, mapOf, noRepeats, required } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isAbsent, isEmpty, isSet } from "../checks/values";

const UNSUPPORTED = ["$ref", "id", "definitions", "dependencies", "patternProperties", "additionalItems"];

const isFalse = (value: unknown) => isAbsent(value) || value === false;
const hasKeys = (value: unknown) => isMap(value) && Object.keys(value).length > 0;

const isSupported: Relation = (node, run) => {
  for (const key in node) {
    const value = node[key];
    const isRefused = UNSUPPORTED.includes(key)
      ? isSet(value) && (!isMap(value) || hasKeys(value))
      : (key === "uniqueItems" && value === true) ||
        (key === "x-kubernetes-preserve-unknown-fields" && value === false);
    if (isRefused) run.fail([key], "A CustomResourceDefinition's schema cannot have this.", "Remove it.");
  }
  const { properties, additionalProperties, items } = node;
  if (hasKeys(properties) && (additionalProperties === false || isMap(additionalProperties)))
    run.fail(["additionalProperties"], "This cannot be set together with properties.", "Keep one of the two.");
  if (Array.isArray(items) && items.length > 0) run.fail(["items"], "The items have several schemas.", "Give one.");
};

const isTyped: Relation = (node, run) => {
  if (
    isEmpty(node.type) &&
    isFalse(node["x-kubernetes-int-or-string"]) &&
    isFalse(node["x-kubernetes-preserve-unknown-fields"])
  )
    run.fail(["type"], "Every part of the schema needs a type.", "Set type, or x-kubernetes-preserve-unknown-fields.");
};

const MAP_KEYS = "x-kubernetes-list-map-keys";

const keysIdentifyItems: Relation = ({ [MAP_KEYS]: keys, items }, run) => {
  if (!isMap(items)) return;
  itemsOf(keys).forEach((key, at) => {
    if (typeof key !== "string") return;
    const property = child(items.properties, key);
    const names = items.required;
    const isOptional =
      isEmpty(names) || (Array.isArray(names) && names.every((name) => typeof name === "string" && name !== key));
    if (isAbsent(property) || (isOptional && isAbsent(child(property, "default")))) {
      const fix = "Name a property of the items that is required or has a default.";
      run.fail([MAP_KEYS, at], "Not every item of the list has this key.", fix);
    }
  });
};

const nested: Check = (value, run) => node(value, run);

const node: Check = fields(
  {
    type: oneOf("object", "array", "string", "integer", "number", "boolean"),
    properties: mapOf(anything, nested),
    additionalProperties: nested,
    items: nested,
    "x-kubernetes-list-type": evenZero(oneOf("atomic", "set", "map")),
    "x-kubernetes-map-type": evenZero(oneOf("atomic", "granular")),
    [MAP_KEYS]: noRepeats,
    "x-kubernetes-validations": each(fields({ rule: required(notBlank) })),
  },
  isTyped,
  isSupported,
  requiredIf("items", is("type", ["array"])),
  onlyIf("x-kubernetes-list-type", is("type", ["array"])),
  onlyIf("x-kubernetes-map-type", is("type", ["object"])),
  exactlyIf(MAP_KEYS, is("x-kubernetes-list-type", ["map"])),
  keysIdentifyItems,
);

export const structuralSchema = fields({ type: oneOf("object") }, node);
