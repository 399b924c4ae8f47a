import { Multimap } from "../kubernetes/multimap";
import type { Step } from "./schema";

export function typeAndNameOf(urn: string): [type: string, name: string] {
  const [, , types = "", ...name] = urn.split("::");
  return [types.replace(/.*[$:]/, ""), name.join("::")];
}

/** By operation. */
export function countsOf(steps: readonly Step[]): [string, number][] {
  const byOperation = new Multimap<Step>();
  for (const step of steps) byOperation.add(step.operation, step);
  return [...byOperation.entries()].map(([operation, alike]) => [operation, alike.length]);
}
