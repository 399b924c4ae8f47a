// The top of the page, for a reader who will read nothing else.
import type { Change, Status } from "../change";
import type { Entry } from "../schema";
import { isSamePerson } from "../signers";
import type { Words } from "./english";
import { html, type Content, type Html } from "./html";
import { dayOf } from "./language";
import { SIGNS, type Tone } from "./parts";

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
    <div class="sign" aria-hidden="true">${SIGNS[tone]}</div>
    <div>
      <h2>${headline}</h2>
      <p>${sentences.filter(Boolean).join(" ")}</p>
    </div>
  </section>`;
}

export function verdictOn(change: Change, words: Words): Content {
  const { status, review, awaitsReview, plan } = change;
  const [headline = "", meaning] = words.status[status];
  const checks = change.lastAttempt?.verification?.content.checks ?? [];
  const waived = checks.filter(({ result }) => result === "waived").length;
  const tolerated = checks.reduce(
    (sum, { result, failing, unseen }) => sum + (result === "pass" ? failing.length + unseen.length : 0),
    0,
  );
  const approval = approvalOf(change);
  const isInDoubt = awaitsReview || review?.content.approved === false;
  return [
    verdict(isInDoubt && TONES[status] === "good" ? "warning" : TONES[status], headline, [
      meaning,
      status === "verified" && setbacksOf(change, words),
      status === "not-verified" && !plan.content.inventory && checks.length === 0 && words.noCluster,
      awaitsReview && words.awaitsReview,
      review
        ? words.reviewed(review.signer.name, review.content.approved)
        : approval && !awaitsReview && words.independent(plan.signer.name, approval.signer.name),
      waived > 0 && words.waivers(waived),
      tolerated > 0 && words.tolerated(tolerated),
    ]),
    stagesOf(change, words),
    figuresOf(change, words),
  ];
}

function setbacksOf({ attempts, entries }: Change, words: Words): string | false {
  const failedChecks = entries.filter(
    ({ content }) => content.kind === "verification" && content.outcome === "roll-back",
  );
  return attempts.length + failedChecks.length > 1 && words.setbacks(attempts.length - 1, failedChecks.length);
}

/** The one that let the change go ahead, or that followed an emergency. */
export function approvalOf(change: Change): Entry | undefined {
  if (change.emergency) return change.review?.content.approved ? change.review : undefined;
  const { start } = change.lastAttempt ?? {};
  if (!start) return change.rejection ? undefined : change.standingDecisions.at(-1);
  return change.decisions.findLast(
    ({ sequence, content, signer }) =>
      sequence < start.sequence && content.approved && !isSamePerson(signer.name, start.signer.name),
  );
}

function stagesOf(change: Change, words: Words): Html {
  const { start, end, verification } = change.lastAttempt ?? {};
  const approval = approvalOf(change);
  const stage = (title: string, tone: Tone, entry?: Entry) =>
    html`<li class="${tone}">
      <b><span aria-hidden="true">${SIGNS[tone]}</span> ${title}</b>
      ${entry ? [entry.signer.name, html`<br />`, dayOf(entry.time, words)] : words.notYet}
    </li>`;
  const outcome = verification?.content.outcome;
  return html`<ol class="stages">
    ${stage(words.stages.plan, "good", change.plan)}
    ${approval ? stage(words.stages.decision, "good", approval) : change.rejection ? stage(words.status.rejected[0] ?? "", "bad", change.rejection) : stage(words.stages.decision, change.awaitsReview ? "warning" : "plain")}
    ${!start || end?.content.succeeded ? stage(words.stages.apply, start ? "good" : "plain", end) : stage(words.status[change.status][0] ?? "", TONES[change.status], end ?? start)}
    ${outcome ? stage(words.status[outcome][0] ?? "", TONES[outcome], verification) : stage(words.stages.verification, "plain")}
  </ol>`;
}

function figuresOf({ plan: { content: plan } }: Change, words: Words): Html {
  const { findings, exceptions } = plan.assessment;
  const declared = findings.filter(({ verdict, exception }) => verdict === "excepted" && !exception);
  const figures = [
    [plan.inventory?.businessServices.length, words.figures.services],
    [plan.risks.length, words.figures.risks],
    [exceptions.filter(({ status }) => status === "used").length + declared.length, words.figures.exceptions],
    [plan.inventory?.gaps.length, words.figures.gaps],
  ] as const;
  return html`<ul class="figures">
    ${figures.map(([count, title]) => html`<li><b>${count ?? "?"}</b> ${title}</li>`)}
  </ul>`;
}
