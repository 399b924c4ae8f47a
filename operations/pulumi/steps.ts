import { Multimap } from "../../lib/util/multimap";

/** One change that Pulumi plans or makes. It holds the paths of the properties that change, and never their values. */
export interface Step {
  readonly operation: string;
  readonly urn: string;
  readonly paths: readonly string[];
}

export function typeAndNameOf(urn: string): [type: string, name: string] {
  const [, , types = "", ...name] = urn.split("::");
  return [types.replace(/.*[$:]/, ""), name.join("::")];
}

/** Counts the steps of each operation. */
export function countByOperation(steps: readonly Step[]): [string, number][] {
  const byOperation = new Multimap<Step>();
  for (const step of steps) byOperation.add(step.operation, step);
  return [...byOperation.entries()].map(([operation, alike]) => [operation, alike.length]);
}
