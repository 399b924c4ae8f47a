import type { Decision, End, Entry, Plan, Start, Verification } from "./schema";
import { isSamePerson } from "./signers";

export interface Attempt {
  readonly start: Entry<Start>;
  end?: Entry<End>;
  verification?: Entry<Verification>;
}

export type Status = "planned" | "approved" | "rejected" | "unfinished" | "failed" | Verification["outcome"];

/** A plan, with all later entries about it. */
export class Change {
  readonly entries: Entry[];
  readonly decisions: Entry<Decision>[] = [];
  readonly attempts: Attempt[] = [];

  constructor(readonly plan: Entry<Plan>) {
    this.entries = [plan];
  }

  get id(): string {
    return this.plan.digest;
  }

  get lastAttempt(): Attempt | undefined {
    return this.attempts.at(-1);
  }

  /** The latest decision of each approver. */
  get latestDecisions(): Entry<Decision>[] {
    return this.decisions.filter(
      (decision) =>
        decision === this.decisions.findLast(({ signer }) => isSamePerson(signer.name, decision.signer.name)),
    );
  }

  get rejection(): Entry<Decision> | undefined {
    return this.latestDecisions.find(({ content }) => !content.approved);
  }

  /** The latest start that was made as an emergency. */
  get emergency(): Entry<Start> | undefined {
    return this.attempts.findLast(({ start }) => start.content.emergency !== undefined)?.start;
  }

  /** The decision that followed an emergency. */
  get review(): Entry<Decision> | undefined {
    const reviews = this.latestDecisions.filter(({ sequence }) => sequence > (this.emergency?.sequence ?? Infinity));
    return reviews.find(({ content }) => !content.approved) ?? reviews.at(-1);
  }

  get awaitsReview(): boolean {
    return this.emergency !== undefined && this.review === undefined;
  }

  get status(): Status {
    const attempt = this.lastAttempt;
    if (!attempt) return this.rejection ? "rejected" : this.decisions.length > 0 ? "approved" : "planned";
    if (!attempt.end) return "unfinished";
    if (!attempt.end.content.succeeded) return "failed";
    return attempt.verification?.content.outcome ?? "not-verified";
  }

  add(entry: Entry): void {
    const { content } = entry;
    const attempt = this.lastAttempt;
    this.entries.push(entry);
    if (content.kind === "decision") this.decisions.push({ ...entry, content });
    if (content.kind === "start") this.attempts.push({ start: { ...entry, content } });
    if (content.kind === "verification" && attempt) attempt.verification = { ...entry, content };
    // A verification made while the update ran does not apply to its result.
    if (content.kind === "end" && attempt)
      Object.assign(attempt, { end: { ...entry, content }, verification: undefined });
  }
}
