// This runs on every value of every object, so it allocates nothing until it finds a fault.
import { isMap, UNKNOWN, type Key } from "../../util/field";
import { originalAt } from "../../util/written-value";
import { literalStart } from "../variables";
import { formatMinor, type Minor } from "../version";
import type { Release, Schema } from "./built-in";
import { missing, wrongType, type Fault } from "./fault";
import { scalarFault } from "./scalars";
import { unknownField, type Layout } from "./unknown-field";

type Faults = Fault[] | undefined;

/** The unknown fields, wrong types and missing fields in a value. Undefined if there is none. */
export function structureFaults(value: unknown, schema: Schema, minor: Minor): Fault[] | undefined {
  const faults = faultsIn(value, schema);
  return faults && explained(faults, value, schema, minor);
}

function explained(faults: readonly Fault[], value: unknown, schema: Schema, minor: Minor): Fault[] {
  return faults.flatMap((fault) => {
    const { type, path } = fault;
    if (type === "missing" && isOnlyDecoded(path, schema, minor)) return [];
    if (type !== "unknown-field") return fault;
    const parent = path
      .slice(0, -1)
      .reduce<Schema | undefined>((at, key) => at?.element ?? at?.fields.get(String(key)), schema);
    const releases = parent?.releasesWith(String(path.at(-1)));
    return releases ? inOtherRelease(path, releases, minor) : unknownField(path, value, schema, LAYOUT);
  });
}

const STATEFUL_SET_TEMPLATES_FROM: Minor = 34;

/** The server discards the status of a new object, and used not to validate a StatefulSet's templates. */
function isOnlyDecoded(path: readonly Key[], { name }: Schema, minor: Minor): boolean {
  const isInTemplate = path.length > 3 && (path[1] === "volumeClaimTemplates" || path[1] === "template");
  return (
    path.includes("status") || (name === "apps.v1.StatefulSet" && minor < STATEFUL_SET_TEMPLATES_FROM && isInTemplate)
  );
}

/** The faults in the metadata of a custom resource, which is at `path` in its object. */
export function metadataFaults(resource: Record<string, unknown>, release: Release, path: Key[] = []): Fault[] {
  const inObject = (keys: readonly Key[]) => [...path, "metadata", ...keys];
  const faults = structureFaults(resource.metadata, release.metadata, release.minor) ?? [];
  return faults.map((fault) => ({ ...fault, path: inObject(fault.path), meant: fault.meant && inObject(fault.meant) }));
}

const LAYOUT: Layout<Schema> = {
  fieldsOf: (schema) => (schema.type === "struct" ? schema.fields : undefined),
  elementOf: (schema) => schema.element,
  isList: (schema) => schema.type === "list",
};

function inOtherRelease(path: Key[], { first, last }: { first: Minor; last: Minor }, minor: Minor): Fault {
  const fault = { path, type: "unknown-field", isInOtherRelease: true } as const;
  const lacks = `Kubernetes ${formatMinor(minor)} does not have this field`;
  return first > minor
    ? {
        ...fault,
        message: `${lacks}, which arrives in ${formatMinor(first)}.`,
        fix: `Upgrade to ${formatMinor(first)} first, or do without it.`,
      }
    : { ...fault, message: `${lacks}, which ${formatMinor(last)} has.`, fix: "Remove it, or use what replaced it." };
}

function faultsIn(value: unknown, schema: Schema): Faults {
  // Go decodes null as the zero value of any type.
  if (value === null || value === undefined || value === UNKNOWN) return undefined;
  const { type, element } = schema;
  if (type === "struct") return isMap(value) ? structFaults(value, schema) : otherThan("a map", value);
  if (type === "list") return Array.isArray(value) ? listFaults(value, element as Schema) : otherThan("a list", value);
  if (type === "map") return isMap(value) ? mapFaults(value, element as Schema) : otherThan("a map", value);
  const fault = scalarFault(type, value);
  return fault && [fault];
}

/** A variable may stand for a list or a map, but not after other text. */
const staysText = (value: unknown) => typeof value === "string" && literalStart(value).trim() !== "";

function otherThan(wanted: string, value: unknown): Fault[] {
  return [{ ...wrongType([], wanted, value), despiteVariables: staysText(value) }];
}

/** The faults of a field that a variable made unknown, such as `command: echo $HOME`. */
function faultsAsWritten(written: unknown, schema: Schema): Faults {
  return staysText(written) ? faultsIn(written, schema)?.filter((fault) => fault.despiteVariables) : undefined;
}

function structFaults(struct: Record<string, unknown>, schema: Schema): Faults {
  const { fields, required } = schema;
  let faults: Faults;
  for (const key in struct) {
    const value = struct[key];
    const field = fields.get(key);
    if (field === undefined) {
      if (value !== undefined) (faults ??= []).push({ path: [key], type: "unknown-field", message: "", fix: "" });
    } else if (typeof value !== "string" || field.type !== "string") {
      const found = value === UNKNOWN ? faultsAsWritten(originalAt(struct, key), field) : faultsIn(value, field);
      if (found?.length) faults = below(key, found, faults);
    }
  }
  for (let at = 0; at < required.length; at++) {
    const key = required[at] as string;
    if (struct[key] == null) (faults ??= []).push(missing([key]));
  }
  return faults;
}

function listFaults(list: readonly unknown[], element: Schema): Faults {
  let faults: Faults;
  for (let index = 0; index < list.length; index++) {
    const found = faultsIn(list[index], element);
    if (found) faults = below(index, found, faults);
  }
  return faults;
}

function mapFaults(map: Record<string, unknown>, element: Schema): Faults {
  let faults: Faults;
  for (const key in map) {
    const value = map[key];
    const found = typeof value === "string" && element.type === "string" ? undefined : faultsIn(value, element);
    if (found) faults = below(key, found, faults);
  }
  return faults;
}

/** Puts the key before the paths of a child's faults, and adds those to its parent's. */
function below(key: Key, found: readonly Fault[], faults: Fault[] = []): Fault[] {
  for (const fault of found) {
    fault.path.unshift(key);
    faults.push(fault);
  }
  return faults;
}
