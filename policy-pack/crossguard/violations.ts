import { printable } from "../../lib/util/printable";
import { blocks, describeException, type Finding, type Level } from "../engine/finding";

export interface Violation {
  /** Shown in place of the policy's name. */
  readonly name: string;
  readonly message: string;
  readonly enforcementLevel: Level;
  readonly urn?: string;
}

export type ReportViolation = (violation: Violation) => void;

/** Makes a violation of each finding. Rules that read the same unknown value share one violation. */
export function violationsOf(findings: readonly Finding[], namesObject: (finding: Finding) => boolean): Violation[] {
  const groups = new Map<unknown, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    const { verdict, urn, kind, name, path, message } = finding;
    const key = verdict === "undetermined" ? [urn, kind, name, path, message].join("\n") : finding;
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  return [...groups.values()].map((group) => {
    const [finding] = group;
    const { rule, verdict, kind, name = "", path, message, fix, exception, urn } = finding;
    const rules = group.map((member) => `[${member.rule}]`).join(" ");
    const place = [namesObject(finding) ? `${kind} ${name}` : "", path].filter(Boolean).join(" ");
    const status = verdict === "fail" ? "" : ` (${verdict.replace("-", " ")})`;
    const advice = verdict === "excepted" && exception ? describeException(exception) : `Fix: ${fix}`;
    // Each of the other rules in a combined finding needs an exception of its own.
    const others = (finding.parts ?? [])
      .filter((part) => part.rule !== rule && part.level === finding.level)
      .map((part) => `[${part.rule}] ${part.path}: ${part.message}`);
    return {
      name: rule,
      message: [`${rules}${place && ` ${place}`}${status}: ${message}`, ...others, advice].map(printable).join("\n"),
      enforcementLevel: blocks(finding) ? "mandatory" : "advisory",
      urn,
    };
  });
}
