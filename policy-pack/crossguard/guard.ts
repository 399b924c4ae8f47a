import { writeFile } from "node:fs/promises";
import type { ReportViolation } from "@pulumi/policy";
import { Evaluation } from "../evaluation";
import { COVERAGE, describeCoverage, describeIdleException, type Finding } from "../finding";
import { RULES } from "../rules";
import { unopenedSubject } from "../subject";
import type { Operation } from "./operation";
import { PendingInPreview, PendingInUpdate, type PendingVerdicts } from "./pending-verdicts";
import { RELEASE, RELEASE_CAVEAT } from "./release-subjects";
import { EXPANDS_TO_CHILDREN, subjectsOfResource, type Resource } from "./resource-subjects";
import { send, violationsOf } from "./violations";

/** One preview or update, from its first resource to its last. */
export class Guard {
  private readonly evaluation: Evaluation;
  private readonly pending: PendingVerdicts;
  private readonly childless = new Map<string, Resource>();
  private hasRelease = false;

  constructor(private readonly operation: Operation) {
    this.evaluation = new Evaluation(RULES, operation.settings, { unknownsResolveLater: operation.isPreview });
    this.pending = operation.isPreview
      ? new PendingInPreview(operation.stackId)
      : new PendingInUpdate(operation.stackId);
  }

  async judgeResource(resource: Resource, report: ReportViolation): Promise<void> {
    const { urn, type, opts } = resource;
    if (opts.parent !== undefined) this.childless.delete(opts.parent);
    if (EXPANDS_TO_CHILDREN.test(type)) this.childless.set(urn, resource);
    this.hasRelease ||= type === RELEASE;

    const accounts = (await subjectsOfResource(resource, this.operation)).map((subject) =>
      this.evaluation.add(subject),
    );
    await Promise.all(accounts.flatMap(({ waiting }) => waiting));
    const earlier = this.pending.onResource(accounts);
    sendFindings(
      report,
      [...accounts, ...earlier].flatMap((account) => account.takeNew()),
      urn,
    );
  }

  async judgeStack(report: ReportViolation): Promise<void> {
    // In an update every argument is known, so a chart with no children is simply empty.
    if (this.operation.isPreview)
      for (const chart of this.childless.values()) this.evaluation.add(childlessSubject(chart));
    const assessment = await this.evaluation.conclude();
    const late = this.evaluation.takeNew();
    sendFindings(report, late);
    this.pending.onStack(late);
    const { assessmentFile, isPreview } = this.operation;
    if (assessmentFile) await writeFile(assessmentFile, JSON.stringify({ ...assessment, isPreview }));

    const { target, profile, summary, exceptions } = assessment;
    const lines = [
      `Plimsoll: target ${target}, profile ${profile}, from ${this.operation.configFile ?? "stack config (no plimsoll.yaml found)"}.`,
      `[${COVERAGE}] ${describeCoverage(summary)}.`,
      ...(this.hasRelease && this.operation.isPreview ? [RELEASE_CAVEAT] : []),
      ...exceptions.flatMap((use) => describeIdleException(use) ?? []),
    ];
    send(report, { name: COVERAGE, message: lines.join("\n"), enforcementLevel: "advisory" });
  }
}

function sendFindings(report: ReportViolation, findings: readonly Finding[], shownOn?: string): void {
  // Pulumi names the resource that a violation is shown on, which is enough unless the finding is about another object.
  const namesObject = ({ urn = "" }: Finding) => urn !== (shownOn ?? urn) || urn.includes(`${RELEASE}::`);
  for (const violation of violationsOf(findings, namesObject)) send(report, violation);
}

function childlessSubject({ type, name, urn }: Resource) {
  return unopenedSubject(
    { kind: type.slice(type.lastIndexOf(":") + 1), name, urn },
    {
      reason: "It has no children at preview, as happens while one of its arguments is unknown.",
      fix: "Nothing for now: `pulumi up` judges each child before it is created.",
      opensLater: true,
    },
  );
}

/** Stands in for the guard when the pack cannot be set up. It refuses the first resource, so nothing is created. */
export function refusal(reason: string): Pick<Guard, "judgeResource" | "judgeStack"> {
  let isSent = false;
  const refuse = (report: ReportViolation) => {
    if (!isSent)
      send(report, { name: "configuration", message: `[configuration] ${reason}`, enforcementLevel: "mandatory" });
    isSent = true;
    return Promise.resolve();
  };
  return { judgeResource: (_resource, report) => refuse(report), judgeStack: refuse };
}
