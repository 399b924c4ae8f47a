import type { ExceptionUse, Finding } from "./finding";
import type { Exception, Scope } from "./settings";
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
  private readonly index = new Map<string, Entry[]>();

  constructor(exceptions: readonly Exception[], today: string) {
    this.entries = exceptions.map((exception) => ({
      exception,
      isExpired: exception.expires < today,
      covers: matcherOf(exception.scope),
      findings: 0,
    }));
    for (const entry of this.entries) {
      const { rule, scope } = entry.exception;
      const key = `${rule} ${scope.name === undefined || scope.name.includes("*") ? "*" : scope.name}`;
      const sameKey = this.index.get(key);
      if (sameKey) sameKey.push(entry);
      else this.index.set(key, [entry]);
    }
  }

  apply(finding: Finding): Finding {
    if (this.entries.length === 0) return finding;
    const covering = [...new Set([...namesOf(finding), "*"])]
      .flatMap((name) => this.index.get(`${finding.rule} ${name}`) ?? [])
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

function matcherOf(scope: Scope): (finding: Finding) => boolean {
  const [kind, namespace, name, path, file] = [scope.kind, scope.namespace, scope.name, scope.path, scope.file].map(
    (pattern) => wildcard(pattern ?? "*"),
  );
  return (finding) =>
    Boolean(
      kind?.(finding.kind) &&
      namespace?.(finding.namespace ?? "") &&
      namesOf(finding).some((candidate) => name?.(candidate)) &&
      path?.(finding.path) &&
      file?.(finding.file ?? ""),
    );
}

/** An auto-named object's name changes, so its name in the Pulumi program counts too. */
function namesOf({ name = "", urn }: Finding): string[] {
  return urn === undefined ? [name] : [name, urn.slice(urn.lastIndexOf("::") + 2)];
}
