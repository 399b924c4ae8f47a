import type { Rule } from "../../policy-pack/engine/rule";
import { FAMILIES } from "../../policy-pack/rules";
import { coverage } from "../../policy-pack/rules/coverage";

export function rulesPage(): string {
  const families = [...Object.entries(FAMILIES), ["reporting", [coverage]] as const];
  const title = (family: string) => family.charAt(0).toUpperCase() + family.slice(1).replace("-", " ");
  const links = (rules: readonly { id: string }[]) => rules.map(({ id }) => `[${id}](#${id})`).join(", ");
  return `# Rules

<!-- Made by \`npm run generate\` from the text in each rule's file. -->

\`plimsoll explain RULE\` prints an entry. "Good practice" is advisory, and mandatory in the profile \`regulated\`: see
[levels](policy-pack.md#levels). DORA is Regulation (EU) 2022/2554, and RTS is Delegated Regulation (EU) 2024/1774.
Neither names Kubernetes, so the pairing is our reading: a rule supports evidence for an article, and does not show compliance.

| Family | Rules |
| --- | --- |
${families.map(([family, rules]) => `| ${title(family)} | ${links(rules)} |`).join("\n")}

${families.flatMap(([family, rules]) => [`## ${title(family)}`, ...rules.map(entryOf)]).join("\n\n")}
`;
}

function entryOf({ id, docs: { summary, why, fix, dora } }: Pick<Rule, "id" | "docs">): string {
  return [`### ${id}`, summary, `**Why:** ${why}`, `**Fix:** ${fix}`, `**Supports evidence for:** DORA ${dora}.`].join(
    "\n\n",
  );
}
