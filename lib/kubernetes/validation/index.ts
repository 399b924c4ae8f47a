import { isMap, type Key } from "../../util/field";
import { isDnsSubdomain } from "../names";
import type { Minor } from "../version";

export interface ObjectType {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
}

export interface ValidationContext {
  readonly target: Minor;
  isGateOn(name: string): boolean;
}

export type Report = (path: readonly Key[], message: string, fix: string) => void;

/**
 * Reports what the API server would refuse in a whole object, beyond what its schema says. Any value may be unknown or
 * of the wrong type, and nothing that depends on such a value is reported.
 */
export function validateObject(object: unknown, type: ObjectType, _context: ValidationContext, report: Report): void {
  const name = isMap(object) && isMap(object.metadata) ? object.metadata.name : undefined;
  if (type.group === "apps" && typeof name === "string" && !isDnsSubdomain(name))
    report(["metadata", "name"], "The name is not a DNS subdomain.", "Use lower-case letters, digits, - and dots.");
}
