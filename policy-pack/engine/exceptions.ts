import { relative, sep } from "node:path";
import { pulumiNameOf, VALUE, WRITTEN_AS, type ExceptionUse, type Finding, type Level } from "./finding";
import { findingDigest } from "./finding-value";
import { PatternIndex } from "./pattern-index";
import { UNKNOWN_ELSEWHERE } from "./rule";
import type { Exception, Scope, Settings } from "./settings";
import { wildcard } from "../../lib/util/wildcard";

/** The exceptions with the same rule, scope and digest. Reports show the first that has not expired. */
interface Entry {
  shown: Exception;
  findings: number;
}

/** The exceptions that have one rule and one scope. */
interface Group {
  readonly covers: (finding: Finding) => boolean;
  /** Exceptions without a digest have the key undefined. */
  readonly byDigest: Map<string | undefined, Entry>;
  /** Whether the group has an unexpired exception with a digest. */
  recordsValue: boolean;
  /** The number of findings in scope whose value is unknown. Each may match any of the digests. */
  unknownValues: number;
}

/** Applies exceptions to findings, and keeps count of each one's use. */
export class ExceptionMatcher {
  private readonly all: { readonly exception: Exception; readonly group: Group; readonly entry: Entry }[];
  private readonly byRule = new Map<string, PatternIndex<Group>>();

  constructor(
    private readonly settings: Settings,
    /** The level for a failure whose unknown value may be in the baseline. If undefined, it stays a failure. */
    private readonly unknownLevel?: Level,
  ) {
    const groups = new Map<string, Group>();
    this.all = settings.exceptions.map((exception) => {
      const id = JSON.stringify([exception.rule, exception.scope]);
      const group = groups.get(id) ?? this.addGroup(exception);
      groups.set(id, group);
      const entry = group.byDigest.get(exception.digest) ?? { shown: exception, findings: 0 };
      group.byDigest.set(exception.digest, entry);
      if (this.isUnexpired(exception) && !this.isUnexpired(entry.shown)) entry.shown = exception;
      group.recordsValue ||= exception.digest !== undefined && this.isUnexpired(exception);
      return { exception, group, entry };
    });
  }

  /** Returns the finding with its exception applied. Unless this is a dry run, all that match count as used. */
  apply(finding: Finding, { dryRun = false } = {}): Finding {
    const groups = finding.verdict === "excepted" ? [] : this.groupsCovering(finding);
    if (groups.length === 0) return finding;
    const { rule, path, verdict, message, [VALUE]: value } = finding;
    const digests =
      value === undefined
        ? [undefined]
        : [...valuesCovering(value).map((text) => findingDigest(rule, path, text)), undefined];
    const entries = digests.flatMap((digest) => groups.flatMap(({ byDigest }) => byDigest.get(digest) ?? []));
    if (!dryRun) {
      for (const entry of entries) entry.findings++;
      if (value === undefined) for (const group of groups) group.unknownValues++;
    }

    const exception = (entries.find(({ shown }) => this.isUnexpired(shown)) ?? entries[0])?.shown;
    if (exception && this.isUnexpired(exception)) return { ...finding, exception, verdict: "excepted" };
    const recordsValue = groups.some((group) => group.recordsValue);
    if (recordsValue && value === undefined && verdict === "fail" && this.unknownLevel) {
      const explanation = `${message} Whether the baseline covers it depends on a value that is not known yet.`;
      const { fix } = UNKNOWN_ELSEWHERE;
      return { ...finding, verdict: "undetermined", level: this.unknownLevel, message: explanation, fix };
    }
    if (exception)
      return { ...finding, exception, message: `${message} Its exception expired on ${exception.expires}.` };
    return recordsValue && value !== undefined
      ? { ...finding, message: `${message} The baseline does not record this value.` }
      : finding;
  }

  uses(): ExceptionUse[] {
    return this.all.map(({ exception, group, entry }) => {
      const findings = entry.findings + (exception.digest === undefined ? 0 : group.unknownValues);
      return {
        ...exception,
        status: !this.isUnexpired(exception) ? "expired" : findings > 0 ? "used" : "unused",
        findings,
      };
    });
  }

  private isUnexpired({ expires }: Exception): boolean {
    return expires >= this.settings.today;
  }

  private addGroup({ rule, scope }: Exception): Group {
    const covers = matcherOf(scope, this.settings.folder);
    const group = { covers, byDigest: new Map<string, Entry>(), recordsValue: false, unknownValues: 0 };
    const index = this.byRule.get(rule) ?? new PatternIndex();
    this.byRule.set(rule, index);
    index.add(
      [scope.kind, scope.namespace, scope.name, scope.path, scope.file].map((pattern) => pattern ?? "*"),
      group,
    );
    return group;
  }

  private groupsCovering(finding: Finding): Group[] {
    const index = this.byRule.get(finding.rule);
    if (!index) return [];
    const file = finding.file === undefined ? "" : portablePath(this.settings.folder, finding.file);
    const candidates = namespacesOf(finding).flatMap((namespace) =>
      namesOf(finding).flatMap((name) => index.candidates([finding.kind, namespace, name, finding.path, file])),
    );
    return [...new Set(candidates)].filter(({ covers }) => covers(finding));
  }
}

/** A baseline that accepts a value as a failure also accepts doubt about that same value. */
function valuesCovering(value: string): string[] {
  const isUndetermined = value.startsWith("undetermined ");
  return isUndetermined ? [value, ...["practice", "breaking"].map((as) => value.replace("undetermined", as))] : [value];
}

function matcherOf(scope: Scope, folder: string): (finding: Finding) => boolean {
  const matcher = (pattern = "*") => wildcard(pattern);
  const kind = matcher(scope.kind);
  const namespace = matcher(scope.namespace);
  const name = matcher(scope.name);
  const path = matcher(scope.path);
  const file = matcher(scope.file);
  const cluster = matcher(scope.cluster);
  return (finding) =>
    kind(finding.kind) &&
    namespacesOf(finding).some(namespace) &&
    namesOf(finding).some(name) &&
    path(finding.path) &&
    cluster(finding.cluster ?? "") &&
    (scope.file === undefined || (finding.file !== undefined && file(portablePath(folder, finding.file))));
}

/** A relative path that does not depend on the operating system or the working folder. */
export function portablePath(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, "/");
}

/** A file may omit the namespace that a preview and a cluster report as "default". */
function namespacesOf({ namespace = "", [WRITTEN_AS]: written }: Finding): string[] {
  const all = written ? [namespace, written.namespace ?? ""] : [namespace];
  return all.includes("default") ? [...all, ""] : all;
}

/** An auto-named object's name changes, so its name in the Pulumi program counts too. */
function namesOf({ name = "", urn, [WRITTEN_AS]: written }: Finding): string[] {
  if (written?.name) return [name, written.name];
  return urn === undefined ? [name] : [name, pulumiNameOf(urn)];
}
