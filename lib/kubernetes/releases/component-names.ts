import type { Component } from "../command-lines";
import type { Minor } from "../version";
import { existsIn } from "./apis";
import generated from "./component-names.generated.json";

/** Fractions are left out, because kOps writes them as quantities, such as 3140m, and converts them. */
export type FlagType = "boolean" | "duration" | "integer";

/** The releases in which a component takes a name. */
export interface NameFacts {
  /** Absent when it is older than every release that Plimsoll knows. */
  readonly introduced?: Minor;
  readonly removed?: Minor;
  /** How a flag's value is parsed, unless any text will do or the flag has a parser of its own. */
  readonly type?: FlagType;
}

/** A component's flags, the API server's admission plugins, or the group versions that it has registered. */
export type NameList = Component | "admission-plugin" | "runtime-config";

const FACTS = generated as Readonly<Partial<Record<string, NameFacts>>>;

/** Undefined if no known release has the name. */
export function nameFacts(list: NameList, name: string): NameFacts | undefined {
  return FACTS[`${list} ${name}`];
}

export function hasName(list: NameList, name: string, minor: Minor): boolean {
  const facts = nameFacts(list, name);
  return facts !== undefined && existsIn(facts, minor);
}

export function namesIn(list: NameList, minor: Minor): string[] {
  const names = Object.keys(FACTS).flatMap((key) => (key.startsWith(`${list} `) ? key.slice(list.length + 1) : []));
  return names.filter((name) => hasName(list, name, minor));
}
