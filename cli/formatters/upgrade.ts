import { NO_KUBE_PROXY } from "../../lib/contracts/inventory";
import type { Change, Status } from "../../operations/evidence/record/change";
import { shortDigest } from "../../operations/evidence/record/digest";
import { countByOperation, typeAndNameOf } from "../../operations/pulumi/steps";
import type { Content, End, Entry, Plan, Verification } from "../../operations/evidence/record/schema";
import { CHECKS } from "../../lib/contracts/upgrade-checks";
import { plural, truncatedList } from "../../lib/util/wording";
import { describeSource } from "../../policy-pack/config/sources";
import { describeCoverage, describeScope } from "../../policy-pack/engine/finding";
import { table, tableIfAny } from "./table";
import { bold, dim, green, printable, red, yellow } from "./terminal";

/** It omits the preview's steps and findings, which Pulumi has just printed. */
export function describeNewPlan(change: Change): string {
  const next = `An approver reads it with \`plimsoll upgrade show ${shortDigest(change.id)}\`.`;
  return `${describePlan(change, { inFull: false })}\n${next}\n`;
}

/** Everything that an approver signs for. */
export function describePlanForApprover(change: Change): string {
  const needsDecision = change.status === "planned" || change.awaitsReview;
  const next = needsDecision ? `\nTo sign exactly this: plimsoll upgrade approve ${change.id}\n` : "";
  return describePlan(change, { inFull: true }) + next;
}

export function describeDecision({ signer }: Entry, { plan, emergency }: Change, approved: boolean): string {
  const decision = `${signer.name} has ${approved ? "approved" : "rejected"} "${plan.content.title}"`;
  return `${printable(`${decision}${emergency ? ", in review of an emergency" : ""}.`)}\n`;
}

function describePlan(
  { plan: { content: plan, signer, time }, id, status, entries }: Change,
  { inFull }: { inFull: boolean },
): string {
  const { assessment, inventory, window, commit, rollback } = plan;
  const facts = {
    Purpose: plan.purpose,
    Ticket: plan.ticket,
    Requested: `by ${signer.name} at ${time}`,
    Window: window && `${window.from} to ${window.to}`,
    Stack: `${plan.project}/${plan.stack}${commit ? `, at commit ${shortDigest(commit.id)}${commit.isModified ? " with changes" : ""}` : ""}`,
    Cluster: inventory ? `${inventory.context}, ${plural(inventory.nodes.length, "node")}` : "none",
    Services: truncatedList(inventory?.businessServices.map(({ name }) => name) ?? [], 8),
    Path: [plan.path.from ?? "?", ...plan.path.through.map(({ version }) => version)].join(" → "),
    Expected: `${plan.expected.version}, ${plan.expected.proxyMode === NO_KUBE_PROXY ? "with no kube-proxy" : `with kube-proxy in ${plan.expected.proxyMode} mode`}`,
    Changes: describeSteps(plan.steps),
    Policy: `target ${assessment.target}, profile ${assessment.profile}, ${describeCoverage(assessment.summary)}`,
    Settings: assessment.sources?.map(describeSource).join("; "),
    Tests: plan.tests
      .map(
        ({ name, results }) =>
          `${name} (${results ? `${results.passed} passed, ${results.failed} failed` : "not counted"})`,
      )
      .join(", "),
    Rollback: `${rollback.owner}: ${rollback.procedure}`,
    Criteria: describeCriteria(rollback.criteria),
  };
  const lines = Object.entries(facts).flatMap(([name, text]) =>
    text ? `  ${dim(name.padEnd(10))} ${printable(text.replace(/\s*\n\s*/g, " "))}\n` : [],
  );
  return [
    `${bold(printable(plan.title))} (${status})\n  ${dim("Plan".padEnd(10))} ${id}\n${lines.join("")}`,
    ...(inFull ? previewOf(plan) : []),
    tableIfAny(
      ["RISK", "ABOUT", "WHY"],
      plan.risks.map(({ kind, subject, detail }) => [kind, subject, detail]),
    ),
    tableIfAny(["CONTROL GAP", "WHY"], inventory?.gaps.map(({ topic, reason }) => [topic, reason]) ?? []),
    tableIfAny(
      ["SINCE THEN", "WHO", "WHAT"],
      entries.flatMap(({ time, addedAt, signer, content }) =>
        content.kind === "plan"
          ? []
          : [[time, signer.name, describeEntry(content) + (addedAt ? ` (recorded at ${addedAt})` : "")]],
      ),
    ),
  ]
    .filter(Boolean)
    .join("\n");
}

function describeEntry(content: Exclude<Content, Plan>): string {
  switch (content.kind) {
    case "decision":
      return [content.approved ? "approved it" : "rejected it", content.comment ?? []].flat().join(": ");
    case "start":
      return content.emergency === undefined
        ? "began the update"
        : `began the update AS AN EMERGENCY: ${content.emergency}`;
    case "end":
      return `the update ${content.succeeded ? "succeeded" : "failed"}, with the changes: ${describeSteps(content.done)}`;
    case "verification":
      return `checked the cluster: ${content.outcome}`;
  }
}

function previewOf({ steps, assessment }: Plan): string[] {
  return [
    tableIfAny(
      ["STEP", "TYPE", "NAME", "WHAT CHANGES"],
      steps.map(({ operation, urn, paths }) => [operation, ...typeAndNameOf(urn), paths.join(", ")]),
    ),
    tableIfAny(
      ["FINDING", "VERDICT", "OBJECT", "WHY"],
      assessment.findings.map(({ rule, verdict, kind, name = "", message }) => [
        rule,
        verdict === "fail" ? "advisory" : verdict,
        `${kind} ${name}`,
        message,
      ]),
    ),
    tableIfAny(
      ["EXCEPTION", "STATUS", "SCOPE", "OWNER", "UNTIL", "REASON"],
      assessment.exceptions.map(({ rule, status, scope, owner, expires, reason }) => [
        rule,
        status,
        describeScope(scope),
        owner,
        expires,
        reason,
      ]),
    ),
  ];
}

function describeSteps(steps: Plan["steps"]): string {
  return (
    countByOperation(steps)
      .map(([operation, count]) => `${operation} ${count}`)
      .join(", ") || "none"
  );
}

function describeCriteria(criteria: Plan["rollback"]["criteria"]): string {
  const relaxed = CHECKS.flatMap((check) => {
    const { tolerate = 0, waived } = criteria[check] ?? {};
    return waived === undefined
      ? tolerate > 0
        ? `${check} tolerates ${tolerate}`
        : []
      : `${check} is waived (${waived})`;
  });
  return `roll back if any check fails${relaxed.length > 0 ? `, but ${relaxed.join("; ")}` : ""}`;
}

export function describeEnd({ succeeded, done, failed }: End): string {
  if (succeeded) return `${bold(green("Applied."))} Changes: ${describeSteps(done)}.\n`;
  const names = failed.map((urn) => printable(typeAndNameOf(urn).join(" ")));
  return `${bold(red("The update failed"))}${names.length > 0 ? ` at ${truncatedList(names)}` : ""}. Changes made: ${describeSteps(done)}.\n`;
}

export function describeVerification({ outcome, checks }: Verification, status: Status): string {
  const rows = checks.map(({ check, result, examined, failing, unseen, obstacle }) => {
    const notes = [obstacle, truncatedList(failing), unseen.length > 0 && `not seen: ${truncatedList(unseen)}`];
    return [check, result, examined, notes.filter(Boolean).join("; ")];
  });
  const verdicts = {
    verified: green("Verified: no rollback criterion is met."),
    "roll-back": red("Roll back: a rollback criterion is met."),
    "not-verified": yellow("Not verified: not everything could be seen."),
  };
  const verdict =
    outcome === "verified" && status !== outcome
      ? yellow(
          `Not verified: no rollback criterion is met, but the update ${status === "failed" ? "failed" : "has not ended"}.`,
        )
      : verdicts[outcome];
  return `${table(["CHECK", "RESULT", "OF", "REMARKS"], rows)}\n${bold(verdict)}\n`;
}

export const describeHead = ({ digest }: Entry) =>
  dim(`The record's head is ${digest}. Keep that outside it, as in the ticket.\n`);
