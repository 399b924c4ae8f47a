import { documentedDefault, type DocumentedDefault } from "../../../tools/generate/documented-default";
import type { Json } from "../../unit/components/support/mocks";
import { schema, type Argument } from "./argument-tree";
import { describeDifference } from "./differences";
import type { Observation } from "./observe-default";

const SAYS_REQUIRED = /(?:^|\. )Required\b/;
/** No value, no restriction, or another program's choice, such as "the image's own". */
const SAYS_NOTHING =
  /^(?:none|nobody|nothing|off|any|every|no|the public)\b|^all$|'s (?:own(?: choice| setting| behaviour)?|default|choice)$/;
/** The component leaves the field out, and the program that reads it has this default. */
const SAYS_ELSEWHERE = /, as in (?:Kubernetes|the driver)$/;
/** Numbers, sizes and versions, and text in double quotes. */
const FIGURE = /(?<![\w.-])\d[\w.]*(?<!\.)|(?<=^|\s)"[^"-][^"]*"/g;

/** What is wrong with an optional argument's comment, given what the code does without the argument. */
export async function faultInComment(component: string, argument: Argument, seen: Observation | undefined) {
  const documented = documentedDefault(argument.property, schema.types, component);
  if (!documented) {
    // One of several alternatives has no default: it cannot be left out unless another takes its place.
    const canBeLeftOut = seen?.filledIn !== undefined || seen?.effect !== undefined;
    if (canBeLeftOut && !SAYS_REQUIRED.test(argument.property.description))
      return 'states no default. End it with "Defaults to …", or say when it is "Required …".';
    return seen && !isNothing(seen, argument) ? `states no default, but ${describe(seen)}` : undefined;
  }
  if (await agrees(documented, argument, seen)) return undefined;
  return `says "Defaults to ${documented.text}", but ${describe(seen)}`;
}

async function agrees({ text, value }: DocumentedDefault, argument: Argument, seen: Observation | undefined) {
  if (!seen) return value === undefined;
  const { filledIn, sample, effect } = seen;
  if (SAYS_ELSEWHERE.test(text)) return isOmitted(seen);
  if (value !== undefined) return (await seen.isSameAs(value)) || replacesSample(value, seen);
  if (text === "the resource's name") return seen.isSameAs("it");
  if (SAYS_NOTHING.test(text) && !text.match(FIGURE)) {
    // After "none:" comes what happens in its place.
    return text.includes(":") ? isEmpty(filledIn) : isNothing(seen, argument);
  }

  // The rest is prose. Each figure in it must be in use, in that order, and it may hide no figure that the code has.
  const figures = (text.match(FIGURE) ?? []).map((figure) => figure.replaceAll('"', ""));
  if (filledIn === undefined) {
    // What the children keep of the sample is in use as well.
    const replaced = (effect ?? []).flatMap(({ given }) => leavesOf(given));
    const kept = leavesOf(sample).filter((leaf) => !replaced.includes(leaf));
    const used = [...(effect ?? []).flatMap(({ leftOut }) => leavesOf(leftOut)), ...kept];
    // Where the component sends nothing, a word may name another program's default.
    const checked = isOmitted(seen) ? figures.filter((figure) => /\d/.test(figure)) : figures;
    return checked.every((figure) => used.some((leaf) => holds(leaf, figure)));
  }
  const leaves = leavesOf(filledIn).length > 0 ? leavesOf(filledIn) : Object.keys(filledIn);
  let next = 0;
  if (!figures.every((figure) => (next = leaves.findIndex((leaf, at) => at >= next && holds(leaf, figure)) + 1)))
    return false;
  if (typeof filledIn === "string") return IMAGE.test(filledIn) || text.includes(filledIn);
  if (typeof filledIn !== "object") return false;
  // An object whose fields have their own defaults has their comments too, and a copy of another argument has its comment.
  if ((argument.hasArguments && (await seen.isSameAs({}))) || text === `the ${siblingWith(filledIn, seen)}`)
    return true;
  return leaves.every((leaf) => figures.includes(leaf) || text.includes(`: ${leaf}`) || text.includes(`"${leaf}"`));
}

/** Every field that had the sample has this value in its place. */
function replacesSample(value: Json, { sample, effect = [] }: Observation): boolean {
  const fields = effect.filter(({ given }) => given === sample);
  return fields.length > 0 && fields.every(({ leftOut }) => leftOut === value);
}

const isOmitted = ({ effect = [] }: Observation) =>
  effect.length > 0 && effect.every(({ leftOut }) => leftOut === undefined);

const IMAGE = /^[\w./-]+:[\w.-]+$/;

const siblingWith = (value: Json, { siblings }: Observation) =>
  Object.keys(siblings).find((key) => JSON.stringify(siblings[key]) === JSON.stringify(value));

/** "0.34.0" is in "vllm/vllm-openai:v0.34.0", and "24" in "node:24.1", but "1" is not in "128Mi". */
const holds = (leaf: string, figure: string) =>
  leaf === figure || (IMAGE.test(leaf) && new RegExp(`:v?${figure.replaceAll(".", "\\.")}\\b`).test(leaf));

function leavesOf(value: Json): string[] {
  if (value === undefined || value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [String(value)];
}

const isEmpty = (value: Json) => leavesOf(value).every((leaf) => leaf === "" || leaf === "false");

/** Nothing is filled in, and no value takes the sample's place in the children or appears under the argument's name. */
function isNothing({ filledIn, sample, effect = [] }: Observation, { path }: Argument): boolean {
  const samples = leavesOf(sample);
  // What comes before the sample in a flag or a line, such as "--max-model-len=".
  const prefixes = effect.flatMap(({ given, leftOut }) =>
    typeof given === "string" && leftOut === undefined && samples.length === 1 && given.endsWith(samples[0])
      ? given.slice(0, -samples[0].length) || []
      : [],
  );
  const isInItsPlace = (difference: Json) =>
    difference.path.includes(path.at(-1)) ||
    samples.includes(String(difference.given)) ||
    prefixes.some((prefix) => String(difference.leftOut).startsWith(prefix));
  return isEmpty(filledIn) && effect.filter(isInItsPlace).every(({ leftOut }) => isEmpty(leftOut));
}

function describe(seen: Observation | undefined): string {
  if (!seen) return "no example is accepted without it";
  if (seen.filledIn !== undefined) return `the code fills in ${JSON.stringify(seen.filledIn)}`;
  return `leaving it out ${[...new Set(seen.effect?.map(describeDifference))].slice(0, 5).join("; ") || "sets nothing"}`;
}
