import { isMap } from "../../util/field";
import { Validation, type ObjectType, type Report, type ValidationContext } from "./checks/validation";
import { checksOf } from "./kinds";

export type { ObjectType, Report, ValidationContext };

/**
 * Reports what the API server would refuse in a whole new object, beyond what its schema says. Any value may be unknown
 * or of the wrong type, and nothing that depends on such a value is reported.
 */
export function validateObject(object: unknown, type: ObjectType, context: ValidationContext, report: Report): void {
  if (!isMap(object)) return;
  const { metadata, body } = checksOf(type);
  const run = new Validation(object, type, context, report);
  run.at("metadata", object.metadata ?? null, metadata);
  body(object, run);
}
