// The summary at the top of the page.
import type { Change, Status } from "../../record/change";
import type { Entry } from "../../record/schema";
import { isSamePerson } from "../../record/signers";
import type { Messages } from "../english";
import { html, type Content, type Html } from "../html";
import { formatDay } from "../language";
import { SYMBOLS, type Tone } from "../elements";

export const TONES: Readonly<Record<Status, Tone>> = {
  planned: "plain",
  approved: "plain",
  rejected: "bad",
  unfinished: "warning",
  failed: "bad",
  "not-verified": "warning",
  "roll-back": "bad",
  verified: "good",
};

export function verdict(tone: Tone, headline: string, sentences: readonly (string | false | undefined)[]): Html {
  return html`<section id="verdict" class="${tone}">
    <div class="sign" aria-hidden="true">${SYMBOLS[tone]}</div>
    <div>
      <h2>${headline}</h2>
      <p>${sentences.filter(Boolean).join(" ")}</p>
    </div>
  </section>`;
}

export function verdictSection(change: Change, messages: Messages): Content {
  const { status, review, awaitsReview, plan } = change;
  const [headline = "", meaning] = messages.status[status];
  const checks = change.lastAttempt?.verification?.content.checks ?? [];
  const waived = checks.filter(({ result }) => result === "waived").length;
  const tolerated = checks.reduce(
    (sum, { result, failing, unseen }) => sum + (result === "pass" ? failing.length + unseen.length : 0),
    0,
  );
  const approval = approvalOf(change);
  const lacksReviewApproval = awaitsReview || review?.content.approved === false;
  return [
    verdict(lacksReviewApproval && TONES[status] === "good" ? "warning" : TONES[status], headline, [
      meaning,
      status === "verified" && describeEarlierFailures(change, messages),
      status === "not-verified" && !plan.content.inventory && checks.length === 0 && messages.noCluster,
      awaitsReview && messages.awaitsReview,
      review
        ? messages.reviewed(review.signer.name, review.content.approved)
        : approval && !awaitsReview && messages.independent(plan.signer.name, approval.signer.name),
      waived > 0 && messages.waivers(waived),
      tolerated > 0 && messages.tolerated(tolerated),
    ]),
    stagesOf(change, messages),
    figuresOf(change, messages),
  ];
}

function describeEarlierFailures({ attempts, entries }: Change, messages: Messages): string | false {
  const failedChecks = entries.filter(
    ({ content }) => content.kind === "verification" && content.outcome === "roll-back",
  );
  return (
    attempts.length + failedChecks.length > 1 && messages.earlierFailures(attempts.length - 1, failedChecks.length)
  );
}

/** Returns the approval that allowed the change to start, or the one that followed an emergency. */
export function approvalOf(change: Change): Entry | undefined {
  if (change.emergency) return change.review?.content.approved ? change.review : undefined;
  const { start } = change.lastAttempt ?? {};
  if (!start) return change.rejection ? undefined : change.latestDecisions.at(-1);
  return change.decisions.findLast(
    ({ sequence, content, signer }) =>
      sequence < start.sequence && content.approved && !isSamePerson(signer.name, start.signer.name),
  );
}

function stagesOf(change: Change, messages: Messages): Html {
  const { start, end, verification } = change.lastAttempt ?? {};
  const approval = approvalOf(change);
  const stage = (title: string, tone: Tone, entry?: Entry) =>
    html`<li class="${tone}">
      <b><span aria-hidden="true">${SYMBOLS[tone]}</span> ${title}</b>
      ${entry ? [entry.signer.name, html`<br />`, formatDay(entry.time, messages)] : messages.notYet}
    </li>`;
  const outcome = verification?.content.outcome;
  return html`<ol class="stages">
    ${stage(messages.stages.plan, "good", change.plan)}
    ${approval ? stage(messages.stages.decision, "good", approval) : change.rejection ? stage(messages.status.rejected[0] ?? "", "bad", change.rejection) : stage(messages.stages.decision, change.awaitsReview ? "warning" : "plain")}
    ${!start || end?.content.succeeded ? stage(messages.stages.apply, start ? "good" : "plain", end) : stage(messages.status[change.status][0] ?? "", TONES[change.status], end ?? start)}
    ${outcome ? stage(messages.status[outcome][0] ?? "", TONES[outcome], verification) : stage(messages.stages.verification, "plain")}
  </ol>`;
}

function figuresOf({ plan: { content: plan } }: Change, messages: Messages): Html {
  const { findings, exceptions } = plan.assessment;
  const declared = findings.filter(({ verdict, exception }) => verdict === "excepted" && !exception);
  const figures = [
    [plan.inventory?.businessServices.length, messages.figures.services],
    [plan.risks.length, messages.figures.risks],
    [exceptions.filter(({ status }) => status === "used").length + declared.length, messages.figures.exceptions],
    [plan.inventory?.gaps.length, messages.figures.gaps],
  ] as const;
  return html`<ul class="figures">
    ${figures.map(([count, title]) => html`<li><b>${count ?? "?"}</b> ${title}</li>`)}
  </ul>`;
}
