// The rules for who may add which entry, and when. They are checked before an entry is written, and again when it is
// read.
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

interface SigningContext extends Pick<Entry, "time" | "signer"> {
  /**
   * The latest time in the record so far. Roles are checked at this time, so that setting a clock back cannot revive an
   * expired key.
   */
  readonly latest: string;
}

export function validateRole(
  kind: Content["kind"],
  { signer, latest }: SigningContext,
  signers: Signers,
): string | undefined {
  const role = ROLE_FOR[kind];
  if (signers.allows(signer.keyId, role, latest)) return undefined;
  return `The signers file does not give this key of ${signer.name} the role "${role}" on ${latest.slice(0, 10)}.`;
}

export function validateTransition(
  content: Content,
  context: SigningContext,
  change: Change | undefined,
  signers: Signers,
): string | undefined {
  // The operator who started an update must be able to record its end, even if their key has expired since.
  const roleViolation = content.kind === "end" ? undefined : validateRole(content.kind, context, signers);
  if (roleViolation !== undefined || content.kind === "plan") return roleViolation;
  if (!change) return "It is about a plan that the record does not hold.";

  const attempt = change.lastAttempt;
  switch (content.kind) {
    case "decision":
      return validateDecision(context.signer.name, change);
    case "start":
      return validateStart(content, context, change);
    case "end":
      return attempt?.start.signer.keyId === context.signer.keyId && !attempt.end
        ? undefined
        : "This key has no update under way.";
    case "verification":
      return attempt
        ? validateVerification(content, change)
        : "The plan has not been applied, so there is nothing to verify.";
  }
}

function validateDecision(name: string, change: Change): string | undefined {
  if (isSamePerson(name, change.plan.signer.name))
    return `${name} requested this change, so someone else must decide on it.`;
  if (change.attempts.some(({ start }) => isSamePerson(name, start.signer.name))) {
    return `${name} applied this change, so someone else must review it.`;
  }
  const isApplied = change.lastAttempt !== undefined && change.status !== "failed";
  return isApplied && !change.emergency ? "The plan has been applied already." : undefined;
}

function validateStart({ emergency }: Start, { signer, time }: SigningContext, change: Change): string | undefined {
  const { lastAttempt, rejection } = change;
  if (lastAttempt && change.status !== "failed") {
    const { signer: operator, time: startedAt } = lastAttempt.start;
    return `${operator.name} ${lastAttempt.end ? "applied" : "began to apply"} this plan at ${startedAt}, and a plan is used once. Make a new one.`;
  }
  if (rejection)
    return `${rejection.signer.name} rejected this plan. They must approve it, or you must make a new one.`;
  if (emergency !== undefined) return undefined;

  const approvers = change.latestDecisions.map((decision) => decision.signer.name);
  if (approvers.length === 0)
    return "The plan has not been approved. Ask an approver to run `plimsoll upgrade approve`.";
  if (approvers.every((name) => isSamePerson(name, signer.name))) {
    return `${signer.name} is this plan's only approver, so someone else must apply it.`;
  }
  const { from = time, to = time } = change.plan.content.window ?? {};
  return from <= time && time <= to ? undefined : `The plan may be applied only from ${from} to ${to}.`;
}

function validateVerification({ outcome, checks }: Verification, { plan }: Change): string | undefined {
  const isMet = ({ check, result }: Verification["checks"][number]) =>
    result === "pass" || (result === "waived" && plan.content.rollback.criteria[check]?.waived !== undefined);
  const isSupported = checks.every(isMet) && checks.some(({ result }) => result === "pass");
  return outcome === "verified" && !isSupported ? "It says verified, which its own checks do not bear out." : undefined;
}
