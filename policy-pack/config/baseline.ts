import { dump } from "js-yaml";
import { Limit } from "../../lib/util/yaml/limits";
import { UsageError } from "../../lib/util/errors";
import type { Exception, Privileges } from "../engine/settings";

/** Format 2 adds an exception's digest, a role's rule as it was written, and the aggregation of ClusterRoles. */
export const BASELINE_FORMATS = [1, 2] as const;

export interface BaselineContents {
  readonly privileges: Privileges;
  readonly exceptions: readonly Exception[];
}

const HEADER =
  "# Written by `plimsoll baseline`. A change here approves a privilege or a finding, so review it as one.\n";

/** Writes the baseline in the oldest format that can hold its contents. */
export function formatBaseline({ privileges, exceptions }: BaselineContents): string {
  const sorted = exceptions
    .map((exception) => [JSON.stringify([exception.rule, exception.scope, exception.digest]), exception] as const)
    .sort(([a], [b]) => (a < b ? -1 : Number(a > b)))
    .map(([, exception]) => exception);
  const needsFormat2 =
    privileges.aggregation !== undefined ||
    exceptions.some(({ digest }) => digest !== undefined) ||
    Object.values(privileges.roles).some((role) => role.some((permission) => typeof permission !== "string"));
  const contents = { version: needsFormat2 ? 2 : 1, privileges, exceptions: sorted };
  const text = HEADER + dump(contents, { lineWidth: -1, noRefs: true, skipInvalid: true });
  if (text.length > Limit.documentBytes) {
    throw new UsageError(
      `The baseline was not written, because it would be past the limit of ${Limit.documentBytes / 2 ** 20} MiB. Split the project, or cover whole namespaces with exceptions in plimsoll.yaml.`,
    );
  }
  return text;
}

/** One privilege that a baseline records. */
export interface Privilege {
  readonly type: "namespace level" | "grant" | "role";
  readonly id: string;
  /** Undefined or "*" for a cluster-wide privilege. */
  readonly namespace: string | undefined;
}

export function privilegesIn({ namespaces, grants, roles }: Privileges): Privilege[] {
  return [
    ...Object.keys(namespaces).map((id) => ({ type: "namespace level", id, namespace: id }) as const),
    ...Object.entries(grants).flatMap(([namespace, subjectsByRole]) =>
      Object.entries(subjectsByRole).flatMap(([role, subjects]) =>
        subjects.map((subject) => ({ type: "grant", id: `${namespace} ${role} ${subject}`, namespace }) as const),
      ),
    ),
    ...Object.keys(roles).map((id) => ({ type: "role", id, namespace: /^Role\/([^/]*)/.exec(id)?.[1] }) as const),
  ];
}

/** The privileges that are in `earlier` and not in `later`. */
export function droppedPrivileges(earlier: Privileges, later: Privileges): Privilege[] {
  const remaining = new Set(privilegesIn(later).map(({ type, id }) => `${type} ${id}`));
  return privilegesIn(earlier).filter(({ type, id }) => !remaining.has(`${type} ${id}`));
}
