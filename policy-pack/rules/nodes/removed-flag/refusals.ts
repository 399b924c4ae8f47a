import { textOf, type Field } from "../../../../lib/util/field";
import { nearestTo } from "../../../../lib/util/suggestion";
import { breaking, notice, type Problem } from "../../../engine/rule";

/** A variable, a template's expression, or a word such as MAX_PODS that a script replaces. */
const PLACEHOLDER = /[$`{}<>%@()]|(?<![a-zA-Z\d])[A-Z]*_[A-Z_]+(?![a-zA-Z\d])/;

/** The items of a flag's list that are written out. A flag with no value, which reads as "true", has none. */
export function writtenItems(value: Field): string[] {
  const text = textOf(value.raw);
  if (text === "true") return [];
  // An expression may hold commas of its own, so the list is not read past the start of one.
  const items = text.replace(/([`{(]).*/s, "$1").split(",");
  return items.map((item) => item.trim()).filter((item) => item !== "" && !PLACEHOLDER.test(item));
}

export function refusal(cause: string, component: string, fix: string): Problem {
  return breaking(`${cause}, so ${component} will not start.`, fix);
}

/**
 * The problem with a name that no known release has. A distribution's build may add names of its own, so it blocks only
 * if it is near a known one. `lacks` is such as "Kubernetes 1.37 has no such admission plugin".
 */
export function unknownName(name: string, known: readonly string[], lacks: string, component: string): Problem {
  // Nearly any short word is within two edits of another.
  const nearest = name.length > 5 ? nearestTo(name, known) : known.find((one) => isSameWord(one, name));
  return nearest === undefined
    ? notice(`${lacks}, so ${component} will not start unless your distribution adds it.`, "Remove it, or correct it.")
    : refusal(lacks, component, `Did you mean ${nearest}? If not, remove it.`);
}

const isSameWord = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();
