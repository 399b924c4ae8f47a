// Who may do what, and when. It is asked before an entry is written, and again of each entry that is read.
import type { Change } from "./change";
import type { Content, Entry, Start, Verification } from "./schema";
import { isSamePerson, type Role, type Signers } from "./signers";

const ROLE_FOR: Readonly<Record<Content["kind"], Role>> = {
  plan: "requester",
  decision: "approver",
  start: "operator",
  end: "operator",
  verification: "operator",
};

interface Act extends Pick<Entry, "time" | "signer"> {
  /** The latest time in the record so far. Roles go by it, so that a leaver gains nothing by setting a clock back. */
  readonly latest: string;
}

export function lackOfRole(kind: Content["kind"], { signer, latest }: Act, signers: Signers): string | undefined {
  const role = ROLE_FOR[kind];
  if (signers.allows(signer.keyId, role, latest)) return undefined;
  return `The signers file does not give this key of ${signer.name} the role "${role}" on ${latest.slice(0, 10)}.`;
}

export function objectionTo(
  content: Content,
  act: Act,
  change: Change | undefined,
  signers: Signers,
): string | undefined {
  // Whoever started an update must be able to record how it ended, even if their last day passed meanwhile.
  const lack = content.kind === "end" ? undefined : lackOfRole(content.kind, act, signers);
  if (lack !== undefined || content.kind === "plan") return lack;
  if (!change) return "It is about a plan that the record does not hold.";

  const attempt = change.lastAttempt;
  switch (content.kind) {
    case "decision":
      return objectionToDecision(act.signer.name, change);
    case "start":
      return objectionToStart(content, act, change);
    case "end":
      return attempt?.start.signer.keyId === act.signer.keyId && !attempt.end
        ? undefined
        : "This key has no update under way.";
    case "verification":
      return attempt
        ? objectionToVerification(content, change)
        : "The plan has not been applied, so there is nothing to verify.";
  }
}

function objectionToDecision(name: string, change: Change): string | undefined {
  if (isSamePerson(name, change.plan.signer.name))
    return `${name} requested this change, so someone else must decide on it.`;
  if (change.attempts.some(({ start }) => isSamePerson(name, start.signer.name))) {
    return `${name} applied this change, so someone else must review it.`;
  }
  const isPast = change.lastAttempt !== undefined && change.status !== "failed";
  return isPast && !change.emergency ? "The plan has been applied already." : undefined;
}

function objectionToStart({ emergency }: Start, { signer, time }: Act, change: Change): string | undefined {
  const { lastAttempt, rejection } = change;
  if (lastAttempt && change.status !== "failed") {
    const { signer: operator, time: startedAt } = lastAttempt.start;
    return `${operator.name} ${lastAttempt.end ? "applied" : "began to apply"} this plan at ${startedAt}, and a plan is used once. Make a new one.`;
  }
  if (rejection)
    return `${rejection.signer.name} rejected this plan. They must approve it, or you must make a new one.`;
  if (emergency !== undefined) return undefined;

  const approvers = change.standingDecisions.map((decision) => decision.signer.name);
  if (approvers.length === 0)
    return "The plan has not been approved. Ask an approver to run `plimsoll upgrade approve`.";
  if (approvers.every((name) => isSamePerson(name, signer.name))) {
    return `${signer.name} is this plan's only approver, so someone else must apply it.`;
  }
  const { from = time, to = time } = change.plan.content.window ?? {};
  return from <= time && time <= to ? undefined : `The plan may be applied only from ${from} to ${to}.`;
}

function objectionToVerification({ outcome, checks }: Verification, { plan }: Change): string | undefined {
  const isMet = ({ check, result }: Verification["checks"][number]) =>
    result === "pass" || (result === "waived" && plan.content.rollback.criteria[check]?.waived !== undefined);
  const isBorneOut = checks.every(isMet) && checks.some(({ result }) => result === "pass");
  return outcome === "verified" && !isBorneOut ? "It says verified, which its own checks do not bear out." : undefined;
}
