import { isDeepStrictEqual } from "node:util";
import * as pulumi from "@pulumi/pulumi";
import { ArgumentError } from "../../../index";
import type { Json } from "../../unit/components/support/mocks";
import { namedType, valueAt, withValue, type Argument } from "./argument-tree";
import { differences, type Difference } from "./differences";
import { parsedArguments } from "./parsed-arguments";
import { render } from "./render";
import { reduced, trialsWith, trialsWithout, type Trial } from "./trials";

/** What the running code does when an argument is left out. */
export interface Observation {
  /** The value that the component fills in as it checks its arguments. */
  readonly filledIn?: Json;
  /** The other arguments in the object that holds it, as they were given. */
  readonly siblings?: Json;
  /** Where nothing is filled in: a value, and how the children without it differ from those with it. */
  readonly sample?: Json;
  readonly effect?: Difference[];
  /** Whether giving this value is accepted, and has the same result as leaving the argument out. */
  isSameAs(value: Json): Promise<boolean>;
}

/** How many trials are run in search of one in which a true-or-false argument matters. */
const MOST_TRIALS = 4;

/** Leaves out a component's arguments, one at a time. Undefined means that no example is accepted without the argument. */
export function observerOf(component: string): (argument: Argument) => Promise<Observation | undefined> {
  const deployed = new Map<string, Json>();

  async function children(args: Json): Promise<Json> {
    const key = JSON.stringify(args);
    if (!deployed.has(key)) deployed.set(key, await render(component, args).catch(refusedByChild));
    return deployed.get(key);
  }

  const comparing =
    ({ args, at }: Trial) =>
    async (value: Json) => {
      const [given, leftOut] = [withValue(args, at, value), withValue(args, at, undefined)];
      if (!parsedArguments(component, given)) return false;
      if (isDeepStrictEqual(parsedArguments(component, given), parsedArguments(component, leftOut))) return true;
      return isDeepStrictEqual(await children(given), await children(leftOut));
    };

  async function effectIn(trial: Trial, { property }: Argument): Promise<Observation | undefined> {
    const { args, at } = trial;
    const [first, isSameAs] = [valueAt(args, at), comparing(trial)];
    const leftOut = await children(withValue(args, at, undefined));
    if (!leftOut || !(await children(args))) return undefined;
    // An example may happen to give the default.
    for (const sample of [first, ...otherValues(property, first)]) {
      const given =
        parsedArguments(component, withValue(args, at, sample)) && (await children(withValue(args, at, sample)));
      const effect = given ? differences(given, leftOut) : [];
      if (effect.length > 0) return { sample, effect, isSameAs };
    }
    return { sample: first, effect: [], isSameAs };
  }

  return async (argument) => {
    const [without] = trialsWithout(component, argument);
    if (!without) return undefined;
    const filledIn = valueAt(parsedArguments(component, without.args), without.at);
    const siblings = valueAt(without.args, without.at.slice(0, -1));
    let found: Observation = { filledIn, siblings, isSameAs: comparing(without) };
    if (filledIn !== undefined) return found;

    let trials = 0;
    for (const trial of trialsWith(component, argument)) {
      found = (await effectIn(reduced(component, trial, argument.property.description), argument)) ?? found;
      const isSettled = argument.property.type === "boolean" ? found.effect?.length : found.effect;
      if (isSettled || ++trials === MOST_TRIALS) break;
    }
    return found;
  };
}

/** A component may leave a check to one that it makes. */
async function refusedByChild(error: unknown): Promise<undefined> {
  if (!(error instanceof ArgumentError)) throw error;
  await pulumi.runtime.disconnect();
  return undefined;
}

function otherValues(property: Json, sample: Json): Json[] {
  if (typeof sample === "boolean") return [!sample];
  if (typeof sample === "number") return [sample + 1, sample - 1];
  return namedType(property)?.enum?.map(({ value }) => value) ?? [];
}
