import { relative, sep } from "node:path";
import { Multimap } from "../kubernetes/multimap";
import { pulumiNameOf, type ExceptionUse, type Finding } from "./finding";
import type { Exception, Scope, Settings } from "./settings";
import { wildcard } from "./wildcard";

interface Entry {
  readonly exception: Exception;
  readonly isExpired: boolean;
  readonly covers: (finding: Finding) => boolean;
  findings: number;
}

/** Applies exceptions to findings, and keeps count of each one's use. */
export class ExceptionRegister {
  private readonly entries: Entry[];
  /** By rule and exact name, since a recorded baseline can hold thousands. Patterns are under the name "*". */
  private readonly index = new Multimap<Entry>();

  constructor({ exceptions, today, folder }: Settings) {
    this.entries = exceptions.map((exception) => ({
      exception,
      isExpired: exception.expires < today,
      covers: matcherOf(exception.scope, folder),
      findings: 0,
    }));
    for (const entry of this.entries) {
      const { rule, scope } = entry.exception;
      this.index.add(`${rule} ${scope.name === undefined || scope.name.includes("*") ? "*" : scope.name}`, entry);
    }
  }

  apply(finding: Finding): Finding {
    if (this.entries.length === 0 || finding.verdict === "excepted") return finding;
    const covering = [...new Set([...namesOf(finding), "*"])]
      .flatMap((name) => this.index.get(`${finding.rule} ${name}`))
      .filter((entry) => entry.covers(finding));
    const entry = covering.find(({ isExpired }) => !isExpired) ?? covering[0];
    if (!entry) return finding;

    entry.findings++;
    const { exception } = entry;
    return entry.isExpired
      ? { ...finding, exception, message: `${finding.message} Its exception expired on ${exception.expires}.` }
      : { ...finding, exception, verdict: "excepted" };
  }

  uses(): ExceptionUse[] {
    return this.entries.map(({ exception, isExpired, findings }) => ({
      ...exception,
      status: isExpired ? "expired" : findings > 0 ? "used" : "unused",
      findings,
    }));
  }
}

function matcherOf(scope: Scope, folder: string): (finding: Finding) => boolean {
  const matcher = (pattern = "*") => wildcard(pattern);
  const kind = matcher(scope.kind);
  const namespace = matcher(scope.namespace);
  const name = matcher(scope.name);
  const path = matcher(scope.path);
  const file = matcher(scope.file);
  return (finding) =>
    kind(finding.kind) &&
    namespacesOf(finding).some(namespace) &&
    namesOf(finding).some(name) &&
    path(finding.path) &&
    (scope.file === undefined || (finding.file !== undefined && file(portablePath(folder, finding.file))));
}

/** The same on every system and from every working folder. */
export function portablePath(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, "/");
}

/** A file may leave out the namespace that a preview and a cluster spell "default". */
function namespacesOf({ namespace = "" }: Finding): string[] {
  return namespace === "default" ? [namespace, ""] : [namespace];
}

/** An auto-named object's name changes, so its name in the Pulumi program counts too. */
function namesOf({ name = "", urn }: Finding): string[] {
  return urn === undefined ? [name] : [name, pulumiNameOf(urn)];
}
