import { Multimap } from "../../lib/util/multimap";
import { PART_OF, PARTS, type Finding } from "./finding";

/**
 * Combines the findings of one subject that are parts of the same problem. Exceptions have already been applied to each
 * part by its own rule, path and value, so combining changes what is shown, and never what is covered.
 */
export function combineFindings(findings: readonly Finding[]): readonly Finding[] {
  if (!findings.some((finding) => finding[PART_OF])) return findings;
  const groups = new Multimap<Finding>();
  for (const [index, finding] of findings.entries()) {
    const { verdict, exception, [PART_OF]: partOf } = finding;
    const accepted = verdict === "excepted" && [exception?.owner, exception?.reason, exception?.expires];
    groups.add(JSON.stringify(partOf ? [partOf.path, accepted, finding.cluster] : index), finding);
  }
  return [...groups.entries()].flatMap(([, parts]) => (parts.length === 1 ? parts : combine(parts)));
}

/** The findings that were made by rules, with each combined one replaced by its parts. */
export function separateFindings(findings: readonly Finding[]): Finding[] {
  return findings.flatMap((finding) => finding[PARTS] ?? finding);
}

function combine(given: readonly Finding[]): Finding[] {
  const rank = ({ level, [PART_OF]: partOf }: Finding) => (level === "mandatory" ? 0 : 10) + (partOf?.rank ?? 0);
  const parts = given.toSorted((a, b) => rank(a) - rank(b));
  const [first] = parts;
  const whole = first?.[PART_OF];
  if (!first || !whole) return parts;
  const distinct = (from: readonly Finding[], textOf: (part: Finding) => string | undefined) => [
    ...new Set(from.flatMap((part) => textOf(part) || [])),
  ];
  const items = distinct(parts, (part) => part[PART_OF]?.item);
  // An exception that has expired, or a baseline with another value, adds a sentence to a part's message.
  const notes = distinct(parts, (part) => part.message.slice(part[PART_OF]?.messageLength));
  const fixes = distinct(parts, ({ level, fix }) => (level === first.level ? fix : undefined));
  return [
    {
      ...first,
      path: whole.path,
      message: `${whole.summary}: ${items.join("; ")}.${notes.join("")}`,
      fix: fixes.join(" "),
      parts: parts.map(({ rule, level, path, line, message }) => ({ rule, level, path, line, message })),
      [PARTS]: parts,
    },
  ];
}
