import { writeFile } from "node:fs/promises";
import { printable, printableLines } from "../../lib/util/printable";
import { describeSource } from "../config/sources";
import { describeAddOns } from "../engine/add-on-listing";
import { Evaluation } from "../engine/evaluation";
import {
  COVERAGE,
  describeCoverage,
  describeCustomKinds,
  describeUnusedException,
  type Finding,
} from "../engine/finding";
import { RULES } from "../rules";
import { notInspectedSubject } from "../engine/subject";
import type { Operation } from "./operation";
import {
  PreviewDeferredChecks,
  UpdateDeferredChecks,
  type EvaluatedSubject,
  type DeferredChecks,
} from "./deferred-checks";
import { Redaction } from "./redaction";
import { RELEASE, RELEASE_CAVEAT } from "./release-subjects";
import { EXPANDS_TO_CHILDREN, plainResource, typeNameOf, type Resource, type RawResource } from "./resource";
import { subjectsOfResource } from "./resource-subjects";
import { violationsOf, type ReportViolation } from "./violations";

/** No compiler checks the fields of YAML, and the engine gives a pack only what the provider has kept of them. */
const DROPPED_FIELDS_CAVEAT =
  "The provider drops misspelt and misplaced fields from loaded YAML before this pack sees them. " +
  "Run `plimsoll check` on the files, charts and kustomizations to find those.";

/** The two calls of Pulumi's analyzer protocol that return violations. */
export interface Analyzer {
  analyzeResource(resource: RawResource, report: ReportViolation): Promise<void>;
  analyzeStack(report: ReportViolation): Promise<void>;
}

/** One preview or update, from its first resource to its last. */
export class PolicyRun implements Analyzer {
  private readonly evaluation: Evaluation;
  private readonly deferredChecks: DeferredChecks;
  private readonly childless = new Map<string, Resource>();
  /** The redaction for each resource that has secrets, by URN. */
  private readonly redactions = new Map<string | undefined, Redaction>();
  private hasRelease = false;
  private loadsYaml = false;

  constructor(private readonly operation: Operation) {
    this.evaluation = new Evaluation(RULES, operation.settings, { unknownsResolveLater: operation.isPreview });
    this.deferredChecks = operation.isPreview
      ? new PreviewDeferredChecks(operation)
      : new UpdateDeferredChecks(operation);
  }

  async analyzeResource(sent: RawResource, report: ReportViolation): Promise<void> {
    const resource = plainResource(sent);
    const { urn, type, opts } = resource;
    if (opts.parent !== undefined) this.childless.delete(opts.parent);
    if (EXPANDS_TO_CHILDREN.test(type)) this.childless.set(urn, resource);
    this.hasRelease ||= type === RELEASE;
    this.loadsYaml ||= EXPANDS_TO_CHILDREN.test(type);

    const results = await this.deferredChecks.onResource(resource, () => this.evaluate(resource));
    // A preview creates nothing, so its findings can wait for the rest of the stack.
    const mayWait = this.operation.isPreview;
    sendFindings(report, this.redacted(results.flatMap((result) => result.takeNewFindings({ mayWait }))), urn);
  }

  async analyzeStack(report: ReportViolation): Promise<void> {
    // In an update every argument is known, so a chart with no children is simply empty.
    if (this.operation.isPreview)
      for (const chart of this.childless.values()) this.evaluation.add(childlessSubject(chart));
    const assessment = await this.evaluation.conclude();
    sendFindings(report, this.redacted(this.evaluation.takeNewFindings()));
    this.deferredChecks.onStack();
    const { assessmentFile, isPreview, sources } = this.operation;
    const findings = this.redacted(assessment.findings);
    // An image may be a secret of the stack, and only findings are redacted.
    const shown = { ...assessment, unrecognisedImages: [] };
    if (assessmentFile) await writeFile(assessmentFile, JSON.stringify({ ...shown, sources, findings, isPreview }));

    const { target, profile, summary, exceptions, customKinds } = assessment;
    const lines = [
      `Plimsoll: target ${target}, profile ${profile}. Settings:`,
      ...sources.map((source) => `  ${describeSource(source)}`),
      `[${COVERAGE}] ${describeCoverage(summary)}.`,
      ...describeCustomKinds(customKinds),
      ...describeAddOns(shown),
      ...(this.hasRelease && isPreview ? [RELEASE_CAVEAT] : []),
      ...(this.loadsYaml ? [DROPPED_FIELDS_CAVEAT] : []),
      ...exceptions.flatMap((use) => describeUnusedException(use) ?? []),
    ];
    report({ name: COVERAGE, message: lines.map(printable).join("\n"), enforcementLevel: "advisory" });
  }

  private async evaluate(resource: Resource): Promise<EvaluatedSubject[]> {
    const subjects = await subjectsOfResource(resource, this.operation);
    const [own, ofProvider] = [resource.secrets, resource.provider?.secrets ?? []];
    if (own.length + ofProvider.length > 0) {
      const redaction = new Redaction(own, ofProvider, resource.type === RELEASE);
      for (const { identity } of subjects) this.redactions.set(identity.urn, redaction);
    }
    const evaluated = subjects.map((subject) => ({ subject, result: this.evaluation.add(subject) }));
    await Promise.all(evaluated.flatMap(({ result }) => result.asyncChecks));
    return evaluated;
  }

  private redacted(findings: readonly Finding[]): Finding[] {
    return findings.map((finding) => this.redactions.get(finding.urn)?.apply(finding) ?? finding);
  }
}

function sendFindings(report: ReportViolation, findings: readonly Finding[], shownOn?: string): void {
  // Pulumi prints the name of the violation's resource, so a message names an object only if it is another one.
  const namesObject = ({ urn = "" }: Finding) => urn !== (shownOn ?? urn) || urn.includes(`${RELEASE}::`);
  for (const violation of violationsOf(findings, namesObject)) report(violation);
}

function childlessSubject({ type, name, urn }: Resource) {
  return notInspectedSubject(
    { kind: typeNameOf(type), name, urn },
    {
      reason: "It has no children at preview, as happens while one of its arguments is unknown.",
      fix: "Nothing for now: `pulumi up` judges each child before it is created.",
      isKnownLater: true,
    },
  );
}

/** Replaces the policy run when the configuration is invalid. It blocks the first resource, so nothing is created. */
export function failingAnalyzer(reason: string): Analyzer {
  let isSent = false;
  const refuse = (report: ReportViolation) => {
    if (!isSent)
      report({
        name: "configuration",
        message: `[configuration] ${printableLines(reason)}`,
        enforcementLevel: "mandatory",
      });
    isSent = true;
    return Promise.resolve();
  };
  return { analyzeResource: (_resource, report) => refuse(report), analyzeStack: refuse };
}
