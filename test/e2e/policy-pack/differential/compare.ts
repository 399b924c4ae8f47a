import { RULES } from "../../../../policy-pack/rules";
import { MORE_SPECIFIC_RULES } from "../../../../policy-pack/rules/upgrade/invalid-object";
import { assess } from "../../../unit/policy-pack/support/rule-table";
import { mutate, sizeOf, textsIn } from "./mutations";
import { Random } from "./random";
import type { Server, Verdict } from "./server";

/** invalid-object, and the rules to which it leaves some refusals. A rule such as pod-security earns no credit. */
const JUDGES = RULES.filter(({ id }) => id === "invalid-object" || MORE_SPECIFIC_RULES.has(id));

export async function blockingFindings(object, target: number) {
  const { findings } = await assess(JUDGES, object, { target });
  return findings.filter(({ level, verdict }) => level === "mandatory" && verdict === "fail");
}

export interface Trial {
  readonly change: string;
  readonly verdict: Verdict;
  readonly reason?: string;
  readonly blocks: { rule: string; path: string; message: string }[];
}

/**
 * Changes each object `rounds` times for each of its fields, and has both the server and the rules judge each distinct
 * result. Repeats would favour the changes that have few forms, such as a deletion.
 */
export async function compare(server: Server, objects, { seed, rounds, target }): Promise<Trial[]> {
  const texts = [...new Set(textsIn(objects))];
  const trials: Trial[] = [];
  for (const [index, original] of objects.entries()) {
    const [api, random] = [await server.openApiOf(original), new Random(`${seed}/${index}`)];
    const seen = new Set<string>();
    for (let left = sizeOf(original) * rounds; left > 0; left--) {
      const { object, change } = mutate(original, api, texts, random);
      if (seen.size === seen.add(JSON.stringify(object)).size) continue;
      const [answer, findings] = await Promise.all([server.judge(object), blockingFindings(object, target)]);
      const blocks = findings.map(({ rule, path, message }) => ({ rule, path, message }));
      trials.push({ change: `${original.kind}: ${change}`, ...answer, blocks });
    }
  }
  return trials;
}

export const falseAlarmsIn = (trials: Trial[]) =>
  trials.filter(
    ({ verdict, blocks }) => verdict === "accepted" && blocks.some(({ rule }) => rule === "invalid-object"),
  );

/** How many of the changes with these verdicts were blocked. */
export function tally(trials: Trial[], ...verdicts: Verdict[]) {
  const refused = trials.filter(({ verdict }) => verdicts.includes(verdict));
  const missed = refused.filter(({ blocks }) => blocks.length === 0);
  return { count: refused.length, missed, share: 1 - missed.length / refused.length };
}
