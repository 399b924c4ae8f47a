import { valueAt, type Key } from "../../../util/field";
import type { Minor } from "../../version";
import { schemasOf } from "../built-in";
import { missing, type Fault } from "../fault";
import { metadataFaults } from "../structure";
import { unknownField, type Layout } from "../unknown-field";
import { Budget, OverBudget } from "./budget";
import { celFaults } from "./cel-rules";
import { decode } from "./decode";
import { CustomSchema } from "./schema";
import { ValueCheck } from "./values";

const LAYOUT: Layout<CustomSchema> = {
  fieldsOf: ({ properties }) => (properties.size > 0 ? properties : undefined),
  elementOf: (schema) => schema.child("items") ?? schema.child("additionalProperties"),
  isList: (schema) => schema.text("type") === "array",
};

/** One version of a CustomResourceDefinition. */
export class CustomVersion {
  private readonly schema: CustomSchema;
  private readonly hasStatusSubresource: boolean;

  /** `version` is an item of the definition's `spec.versions`. */
  constructor(version: unknown) {
    this.schema = new CustomSchema(valueAt(version, ["schema", "openAPIV3Schema"]));
    this.hasStatusSubresource = valueAt(version, ["subresources", "status"]) != null;
  }

  /**
   * What the API server would refuse in a new object, apart from its own metadata. Undefined if finding out takes too
   * much work.
   */
  faultsOf(object: Record<string, unknown>, minor: Minor): Fault[] | undefined {
    const { schema } = this;
    const budget = new Budget();
    try {
      const { value, unknownFields, embedded } = decode(object, schema, budget);
      if (this.hasStatusSubresource) delete value.status;
      const { faults } = new ValueCheck(minor, budget).check(value, schema, []);
      // Rules assume the types and required fields of the schema, so the server does not run them without those.
      const mayRunRules = faults.every(({ type }) => type === "invalid");
      budget.spend(100 * unknownFields.length);
      return [
        ...unknownFields.map((path) => unknownField(path, object, schema, LAYOUT)),
        ...embedded.flatMap(({ path, resource }) => embeddedFaults(resource, path, minor)),
        ...faults,
        ...(mayRunRules ? celFaults(value, schema, budget) : []),
      ];
    } catch (error) {
      if (error instanceof OverBudget) return undefined;
      throw error;
    }
  }
}

function embeddedFaults(resource: Record<string, unknown>, path: Key[], minor: Minor): Fault[] {
  if (path[0] === "status") return [];
  return [
    ...["apiVersion", "kind"].flatMap((key) => (resource[key] ? [] : missing([...path, key]))),
    ...metadataFaults(resource, schemasOf(minor), path),
  ];
}
