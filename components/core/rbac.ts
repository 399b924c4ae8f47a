import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";

const RBAC_GROUP = "rbac.authorization.k8s.io";

export type PolicyRule = k8s.types.input.rbac.v1.PolicyRule;
type Subject = k8s.types.input.rbac.v1.Subject;

/** A role and its binding, which has the same name. */
export interface Grant {
  readonly name: pulumi.Input<string>;
  readonly rules: PolicyRule[];
  readonly subjects: Subject[];
  /** Resources, besides the role, that must exist before the subjects get access. */
  readonly bindAfter?: readonly pulumi.Resource[];
}

export function groupSubjects(groups: readonly pulumi.Input<string>[]): Subject[] {
  return groups.map((name) => ({ apiGroup: RBAC_GROUP, kind: "Group", name }));
}

/** Creates a Role and its RoleBinding, and returns the binding. */
export function createRole(
  childName: string,
  { name, namespace, rules, subjects, bindAfter = [] }: Grant & { readonly namespace: pulumi.Input<string> },
  opts: pulumi.CustomResourceOptions,
): k8s.rbac.v1.RoleBinding {
  const metadata = { name, namespace };
  const role = new k8s.rbac.v1.Role(childName, { metadata, rules }, opts);
  return new k8s.rbac.v1.RoleBinding(
    childName,
    { metadata, roleRef: { apiGroup: RBAC_GROUP, kind: "Role", name }, subjects },
    { ...opts, dependsOn: [role, ...bindAfter] },
  );
}

/** Creates a ClusterRole and its ClusterRoleBinding, and returns the binding. */
export function createClusterRole(
  childName: string,
  { name, rules, subjects, bindAfter = [] }: Grant,
  opts: pulumi.CustomResourceOptions,
): k8s.rbac.v1.ClusterRoleBinding {
  const metadata = { name };
  const role = new k8s.rbac.v1.ClusterRole(childName, { metadata, rules }, opts);
  return new k8s.rbac.v1.ClusterRoleBinding(
    childName,
    { metadata, roleRef: { apiGroup: RBAC_GROUP, kind: "ClusterRole", name }, subjects },
    { ...opts, dependsOn: [role, ...bindAfter] },
  );
}
