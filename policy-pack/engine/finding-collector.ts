import { formatMinor } from "../../lib/kubernetes/version";
import type { AddOnListing } from "./add-on-listing";
import { combineFindings } from "./combined-findings";
import { ExceptionMatcher } from "./exceptions";
import { blocks, totalByKind, type Assessment, type CustomKind, type Finding } from "./finding";
import type { SeverityPolicy } from "./make-finding";
import type { Settings } from "./settings";
import { mergeAcrossClusters } from "./shared-findings";
import type { Subject } from "./subject";
import { SubjectResult } from "./subject-result";

/** Collects the results of all subjects, and summarises them in an assessment. */
export class FindingCollector {
  private readonly results: SubjectResult[] = [];
  private readonly inOtherClusters = new Map<SubjectResult, Set<SubjectResult>>();
  private readonly severityPolicy: SeverityPolicy;

  constructor(
    private readonly settings: Settings,
    unknownsResolveLater: boolean,
  ) {
    const practice = settings.profile === "regulated" ? "mandatory" : "advisory";
    const levels = { breaking: "mandatory", practice, notice: "advisory" } as const;
    this.severityPolicy = {
      levelOf: (severity) => levels[severity],
      unknownLevel: unknownsResolveLater ? "advisory" : practice,
      unknownsResolveLater,
      exceptions: new ExceptionMatcher(settings, unknownsResolveLater ? "advisory" : undefined),
    };
  }

  addSubject({ identity, shownPath, isContext }: Subject, sameAs?: SubjectResult): SubjectResult {
    const result = new SubjectResult(identity, this.severityPolicy, shownPath);
    if (sameAs)
      this.inOtherClusters.set(sameAs, (this.inOtherClusters.get(sameAs) ?? new Set<SubjectResult>()).add(result));
    else if (!isContext) this.results.push(result);
    return result;
  }

  async finish(): Promise<Omit<Assessment, keyof AddOnListing>> {
    await Promise.all(
      this.results.filter(({ asyncChecks }) => asyncChecks.length > 0).flatMap(({ asyncChecks }) => asyncChecks),
    );
    for (const [first, others] of this.inOtherClusters) {
      const all = [first, ...others];
      await Promise.all(all.flatMap((result) => result.asyncChecks));
      for (const result of all) result.resolveDeferred();
      const merged = mergeAcrossClusters(all.map(({ findings }) => findings));
      first.findings.length = 0;
      for (const finding of merged) first.findings.push(finding);
    }
    const counts = { passed: 0, fail: 0, undetermined: 0, excepted: 0, "not-inspected": 0 };
    const custom: CustomKind[] = [];
    const findings: Finding[] = [];
    for (const result of this.results) {
      result.resolveDeferred();
      if (result.findings.length > 0) for (const finding of combineFindings(result.findings)) findings.push(finding);
      const { worstVerdict, customKind } = result;
      if (customKind && !worstVerdict) custom.push({ ...customKind, objects: 1 });
      else counts[worstVerdict ?? "passed"]++;
    }
    const summary = {
      objects: this.results.length,
      passed: counts.passed,
      failed: counts.fail,
      undetermined: counts.undetermined,
      excepted: counts.excepted,
      notInspected: counts["not-inspected"],
      customResources: custom.length,
      blocking: findings.filter(blocks).length,
    };
    const { target, profile } = this.settings;
    const exceptions = this.severityPolicy.exceptions.uses();
    return { target: formatMinor(target), profile, summary, findings, exceptions, customKinds: totalByKind(custom) };
  }

  takeNewFindings(): Finding[] {
    return this.results.flatMap((result) => result.takeNewFindings());
  }
}
