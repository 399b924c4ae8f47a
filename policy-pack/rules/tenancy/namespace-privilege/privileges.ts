import { Kind } from "../../../../lib/kubernetes/kinds";
import { labelsOf, type Labels, type Selector } from "../../../../lib/kubernetes/label-selector";
import { isKind, nameOf, type Manifest } from "../../../../lib/kubernetes/manifest";
import { enforcementOf, isWeaker, type PodSecurityLevel } from "../../../../lib/kubernetes/pod-security/levels";
import {
  grantsOf,
  isBootstrapped,
  isRole,
  roleIdOf,
  rulesOf,
  WHOLE_CLUSTER,
  type AccessRule,
  type Grant,
} from "../../../../lib/kubernetes/rbac";
import { Multimap } from "../../../../lib/util/multimap";
import { AggregatedRoles, aggregationSelectorsOf } from "./aggregation";
import { ApprovedPermissions, permissionsOf } from "./permissions";
import type { Rule } from "../../../engine/rule";
import type { Permission, Privileges } from "../../../engine/settings";

/** Collects the privileges in an input, as a rule that reports nothing. */
export class PrivilegeRecorder implements Pick<Rule, "id" | "create"> {
  readonly id = "namespace-privilege";
  private readonly levels = new Map<string, PodSecurityLevel>();
  private readonly subjectsByScope = new Map<string, Multimap<string>>();
  private readonly rules = new Multimap<Permission[]>();
  private readonly selectors = new Multimap<Selector>();
  private readonly clusterRoles: (readonly [string, Labels])[] = [];

  create: Rule["create"] = (_settings, { isWrapped }) => ({
    object: (manifest) => {
      if (isWrapped) return;
      if (isKind(manifest, Kind.Namespace)) this.recordLevel(nameOf(manifest), enforcementOf(manifest).level);
      for (const { scope, role, subject } of grantsOf(manifest)) {
        const subjects = this.subjectsByScope.get(scope) ?? new Multimap();
        this.subjectsByScope.set(scope, subjects);
        subjects.add(role, subject);
      }
      // An upgrade rewrites the built-in roles, which must not count as drift.
      const role = isRole(manifest) && !isBootstrapped(manifest) ? roleIdOf(manifest) : undefined;
      if (role !== undefined) this.rules.add(role, rulesOf(manifest).flatMap(permissionsOf));
      if (isKind(manifest, Kind.ClusterRole)) this.recordClusterRole(manifest);
    },
  });

  /** Sorted, so that a new baseline differs from the last only where privileges do. */
  privileges(): Privileges {
    return {
      namespaces: sortedRecord(this.levels, (level) => level),
      grants: sortedRecord(this.subjectsByScope, (subjects) => sortedRecord(subjects.entries(), sortedSet)),
      roles: sortedRecord(this.rules.entries(), (declarations) => sortedSet(declarations.flat())),
      ...this.aggregation(),
    };
  }

  private recordClusterRole(manifest: Manifest): void {
    const role = roleIdOf(manifest);
    if (role === undefined) return;
    for (const { selector } of aggregationSelectorsOf(manifest)) this.selectors.add(role, selector);
    if (!isBootstrapped(manifest)) this.clusterRoles.push([role, labelsOf(manifest.root.get("metadata")) ?? {}]);
  }

  /** An empty record is written too. It distinguishes "no ClusterRole is aggregated" from a format 1 baseline. */
  private aggregation(): Pick<Privileges, "aggregation"> {
    const aggregated = new AggregatedRoles();
    for (const [role, selectors] of this.selectors.entries()) for (const one of selectors) aggregated.add(role, one);
    const members = new Multimap<string>();
    for (const [member, labels] of this.clusterRoles)
      for (const role of aggregated.selecting(labels)) members.add(role, member);
    const roles = new Set([...this.selectors.entries(), ...members.entries()].map(([role]) => role));
    if (roles.size + this.clusterRoles.length === 0) return {};
    const aggregation = sortedRecord(roles.entries(), (role) => ({
      selectors: sortedSet(this.selectors.get(role)),
      members: sortedSet(members.get(role)),
    }));
    return { aggregation };
  }

  private recordLevel(namespace: string | undefined, level: PodSecurityLevel | undefined): void {
    // Of two declarations the weaker is recorded, so that the input does not drift from its own baseline.
    if (namespace !== undefined && level && !isWeaker(this.levels.get(namespace) ?? "restricted", level))
      this.levels.set(namespace, level);
  }
}

function sortedSet<Item>(items: readonly Item[]): Item[] {
  const byText = new Map(items.map((item) => [typeof item === "string" ? item : JSON.stringify(item), item]));
  return [...byText].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);
}

function sortedRecord<From, To>(
  entries: Iterable<readonly [string, From]>,
  convert: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(
    [...entries].sort(([a], [b]) => (a < b ? -1 : 1)).map(([key, value]) => [key, convert(value)]),
  );
}

/** Each of the built-in roles includes those before it. */
const BUILT_IN_ROLES_ASCENDING = ["view", "edit", "admin", "cluster-admin"].map((name) => `ClusterRole/${name}`);

/** Answers whether a privilege is within those of a baseline. */
export class ApprovedPrivileges {
  private readonly levels: ReadonlyMap<string, PodSecurityLevel>;
  private readonly grants: ReadonlySet<string>;
  private readonly roles: ReadonlyMap<string, readonly Permission[]>;
  private readonly permissions = new Map<string, ApprovedPermissions>();
  /** The roles that somebody holds. */
  private readonly granted: ReadonlySet<string>;
  private readonly aggregated = new AggregatedRoles();
  /** Undefined for a baseline that does not record aggregation. */
  private readonly memberships: ReadonlySet<string> | undefined;

  constructor({ namespaces, grants, roles, aggregation }: Privileges) {
    this.granted = new Set(
      Object.entries(grants).flatMap(([scope, subjectsByRole]) =>
        Object.keys(subjectsByRole).map((role) => role.replace(/^Role\//, () => `Role/${scope}/`)),
      ),
    );
    const aggregates = Object.entries(aggregation ?? {});
    for (const [role, { selectors }] of aggregates) for (const one of selectors) this.aggregated.add(role, one);
    this.memberships =
      aggregation && new Set(aggregates.flatMap(([role, { members }]) => members.map((one) => `${role} ${one}`)));
    this.levels = new Map(Object.entries(namespaces));
    this.roles = new Map(Object.entries(roles));
    this.grants = new Set(
      Object.entries(grants).flatMap(([scope, subjectsByRole]) =>
        Object.entries(subjectsByRole).flatMap(([role, subjects]) =>
          subjects.map((subject) => `${scope} ${role} ${subject}`),
        ),
      ),
    );
  }

  levelOf(namespace: string): PodSecurityLevel | undefined {
    return this.levels.get(namespace);
  }

  /**
   * Ignores the binding's name, so renaming a binding is not drift and adding a second one does not evade the check.
   */
  includesGrant({ scope, role, subject }: Grant): boolean {
    const roles = BUILT_IN_ROLES_ASCENDING.includes(role)
      ? BUILT_IN_ROLES_ASCENDING.slice(BUILT_IN_ROLES_ASCENDING.indexOf(role))
      : [role];
    return [scope, WHOLE_CLUSTER].some((within) =>
      roles.some((held) => this.grants.has(`${within} ${held} ${subject}`)),
    );
  }

  hasRole(role: string): boolean {
    return this.roles.has(role);
  }

  /** The roles that would take this ClusterRole's rules, and do not in the baseline. */
  newlyAggregating(member: string, labels: Labels): string[] {
    const isRecorded = (role: string) => this.memberships?.has(`${role} ${member}`) ?? this.roles.has(member);
    return this.aggregated.selecting(labels).filter((role) => role !== member && !isRecorded(role));
  }

  includesSelector(role: string, selector: Selector): boolean {
    if (this.aggregated.has(role, selector)) return true;
    const recorded = this.roles.get(role);
    if (!recorded) return !this.granted.has(role);
    // Format 1 has an aggregated role as one with no permissions.
    return !this.memberships && recorded.length === 0;
  }

  /**
   * A role that the baseline neither records nor grants passes. The binding or label that uses it is checked instead.
   */
  includesRule(role: string, rule: AccessRule): boolean {
    const recorded = this.roles.get(role);
    if (!recorded) return !this.granted.has(role);
    const approved = this.permissions.get(role) ?? new ApprovedPermissions(recorded);
    this.permissions.set(role, approved);
    return approved.include(rule);
  }
}
