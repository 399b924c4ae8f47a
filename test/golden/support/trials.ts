import { examples } from "../../unit/components/support/all-examples";
import { minimalExamples } from "../../unit/components/support/minimal-examples";
import type { Json } from "../../unit/components/support/mocks";
import { argumentsOf, locate, valueAt, withValue, type Argument, type Path } from "./argument-tree";
import { parsedArguments } from "./parsed-arguments";

/** Arguments that a component accepts, and the place in them of one argument. */
export interface Trial {
  readonly args: Json;
  readonly at: Path;
}

/** Every field differs from its default. */
export const UNUSUAL_CLUSTER = {
  version: "1.38",
  featureGates: { GenericWorkload: true },
  imageMirror: "mirror.example.com/configured",
  userNamespaces: false,
  dns: { namespace: "configured", port: 1053 },
  apiServers: ["192.0.2.8/29"],
};

/** Arguments that hold the same type of object can take each other's values. */
const sampleKeyOf = ({ id, property, hasArguments }: Argument) =>
  hasArguments ? JSON.stringify({ ...property, description: undefined }) : id;

const samples = new Map<string, Set<Json>>();
for (const [component, args] of [...examples, ...Object.entries(minimalExamples)]) {
  for (const argument of argumentsOf(component)) {
    const [key, found] = [sampleKeyOf(argument), locate(args, argument.path).map((at) => valueAt(args, at))];
    samples.set(key, new Set([...(samples.get(key) ?? []), ...found]));
  }
}

/** The full example first, and the minimal one last. */
export const examplesOf = (component: string): Json[] => [
  ...examples.filter(([each]) => each === component).map(([, args]) => args),
  minimalExamples[component],
];

/**
 * Arguments that may have this one. The examples use each type in only some of its places, so after them come copies
 * with a value from any other example, the argument's own or one around it.
 */
function* candidates(component: string, argument: Argument | undefined): Generator<Json> {
  yield* examplesOf(component);
  for (let copied = argument; copied; copied = copied.parent) {
    for (const args of examplesOf(component)) {
      for (const around of locate(args, copied.path.slice(0, -1))) {
        for (const sample of samples.get(sampleKeyOf(copied)) ?? [])
          yield withValue(args, [...around, copied.path.at(-1)], sample);
      }
    }
  }
}

/** Accepted arguments that leave this one out, and have the object that would hold it. */
export function* trialsWithout(component: string, argument: Argument): Generator<Trial> {
  for (const candidate of candidates(component, argument.parent)) {
    for (const around of locate(candidate, argument.path.slice(0, -1))) {
      const at = [...around, argument.path.at(-1)];
      let args = withValue(candidate, at, undefined);
      // Another argument may need this one, so the optional ones around it go too, from the inside out.
      for (let inner = argument; inner?.parent && !parsedArguments(component, args); inner = inner.parent) {
        const holder = at.slice(0, inner.path.length - 1);
        const kept = [...inner.requiredBeside, inner.path.at(-1)];
        const entries = Object.entries(valueAt(args, holder)).filter(([key]) => kept.includes(key));
        args = withValue(args, holder, Object.fromEntries(entries));
      }
      if (parsedArguments(component, args)) yield { args, at };
    }
  }
}

/** Arguments that have this one, and are accepted both with it and without it. */
export function* trialsWith(component: string, argument: Argument): Generator<Trial> {
  for (const args of candidates(component, argument)) {
    for (const at of locate(args, argument.path)) if (isAcceptedEitherWay(component, { args, at })) yield { args, at };
  }
}

const isAcceptedEitherWay = (component: string, { args, at }: Trial) =>
  parsedArguments(component, args) && parsedArguments(component, withValue(args, at, undefined));

/**
 * The trial without the lists, maps and objects that it can do without, so that it makes few children. What a default
 * may depend on stays: single values, the lists of them beside the argument, `cluster`, and what its comment names.
 */
export function reduced(component: string, { args, at }: Trial, comment: string): Trial {
  const startsWith = (path: Path) => path.every((step, index) => step === at[index]);

  function reduce(path: Path): void {
    for (const [key, value] of Object.entries<Json>(valueAt(args, path))) {
      const [place, holder] = [[...path, key], valueAt(args, path)];
      if (typeof value !== "object" || key === "cluster" || comment.includes(`\`${key}\``)) continue;
      const isBeside = startsWith(path) && place.length === at.length;
      if (isBeside && (startsWith(place) || (Array.isArray(value) && typeof value[0] !== "object"))) continue;

      const smaller = withValue(args, place, undefined);
      const mayGo = !startsWith(place) && !Array.isArray(holder) && Object.keys(holder).length > 1;
      if (mayGo && isAcceptedEitherWay(component, { args: smaller, at })) args = smaller;
      else reduce(place);
    }
  }
  // One argument may be needed only by another, which goes later.
  for (let before; before !== args; reduce([])) before = args;
  return { args, at };
}
