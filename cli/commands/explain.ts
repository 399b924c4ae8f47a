import type { Command } from "commander";
import { UsageError } from "../../lib/util/errors";
import { DOCUMENTED } from "../../policy-pack/rules";
import { suggest } from "../../lib/util/suggestion";

const WIDTH = 100;

export function addExplain(program: Command): void {
  program
    .command("explain")
    .description("print why a rule exists and how to meet it, or list the rules")
    .argument("[rule]", "a rule id, such as kube-proxy-mode")
    .action((id?: string) => console.log(id === undefined ? listRules() : explain(id)));
}

function listRules(): string {
  const width = Math.max(...DOCUMENTED.map(({ id }) => id.length));
  return DOCUMENTED.map(({ id, docs }) => `${id.padEnd(width)}  ${docs.summary}`).join("\n");
}

function explain(id: string): string {
  const rule = DOCUMENTED.find((candidate) => candidate.id === id);
  if (!rule)
    throw new UsageError(
      `There is no rule "${id}". ${suggest(
        id,
        DOCUMENTED.map((known) => known.id),
      )}`,
    );
  const { summary, why, fix, dora } = rule.docs;
  return [`${id}: ${summary}`, `Why: ${why}`, `Fix: ${fix}`, `Supports evidence for: DORA ${dora}.`]
    .map(wrap)
    .join("\n\n");
}

function wrap(paragraph: string): string {
  return paragraph.replace(new RegExp(`(.{1,${WIDTH}})(?: |$)`, "g"), "$1\n").trimEnd();
}
