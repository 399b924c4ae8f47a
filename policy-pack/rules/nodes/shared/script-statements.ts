import { atLine, type Field } from "../../../../lib/util/field";

export interface Statement {
  /** The script, at the statement's line. */
  readonly field: Field;
  readonly match: RegExpExecArray;
}

/** The lines of a script that match, with continuations joined and comments left out. */
export function statementsMatching(script: Field, pattern: RegExp): Statement[] {
  const statements: Statement[] = [];
  let next = 1;
  for (const statement of script.text()?.split(/(?<!\\)\n/) ?? []) {
    const line = next;
    const parts = statement.split("\\\n");
    next += parts.length;
    const match = /^\s*#/.test(statement) ? null : pattern.exec(parts.join(" "));
    if (match) statements.push({ match, field: script.embed(match[0], { position: atLine(line) }) });
  }
  return statements;
}
