import { holdsUnknown, textOf, type Field } from "../util/field";
import { Kind } from "./kinds";
import { isKind, nameOf, namespaceOf, type Manifest } from "./manifest";

/** The scope of a ClusterRoleBinding. */
export const WHOLE_CLUSTER = "*";

/** One subject of a binding. */
export interface Grant {
  readonly field: Field;
  /** A namespace, or WHOLE_CLUSTER. */
  readonly scope: string;
  /** `ClusterRole/name` or `Role/name`. */
  readonly role: string;
  /** `User/name`, `Group/name` or `ServiceAccount/namespace/name`. */
  readonly subject: string;
}

/** The known grants of a RoleBinding or a ClusterRoleBinding. None for any other object. */
export function grantsOf(manifest: Manifest): Grant[] {
  const isClusterWide = isKind(manifest, Kind.ClusterRoleBinding);
  if (!isClusterWide && !isKind(manifest, Kind.RoleBinding)) return [];
  const { root } = manifest;
  const scope = isClusterWide ? WHOLE_CLUSTER : namespaceOf(manifest);
  const role = joinKnown(root.get("roleRef", "kind").text(), root.get("roleRef", "name").scalar());
  if (scope === undefined || role === undefined) return [];

  return root
    .get("subjects")
    .items()
    .flatMap((field) => {
      const [kind, name, namespace] = [field.get("kind").text(), field.get("name").scalar(), field.get("namespace")];
      const namespacePart =
        kind === "ServiceAccount" ? [namespace.scalar() ?? (namespace.isUnknown ? undefined : scope)] : [];
      const subject = joinKnown(kind, ...namespacePart, name);
      return subject === undefined ? [] : [{ field, scope, role, subject }];
    });
}

/** One entry of a role's `rules`. */
export interface AccessRule {
  readonly field: Field;
  readonly verbs: readonly string[];
  readonly groups: readonly string[];
  readonly resources: readonly string[];
  /** Empty if the rule applies to every name. */
  readonly names: readonly string[];
  readonly urls: readonly string[];
}

export function isRole(manifest: Manifest): boolean {
  return isKind(manifest, Kind.Role) || isKind(manifest, Kind.ClusterRole);
}

/** `ClusterRole/name` or `Role/namespace/name`. */
export function roleIdOf(role: Manifest): string | undefined {
  return joinKnown(role.kind, ...(role.kind === "Role" ? [namespaceOf(role)] : []), nameOf(role));
}

/** The rules that the role's author wrote. The controller manager fills an aggregated role's from other roles. */
export function rulesOf({ root }: Manifest): AccessRule[] {
  const aggregation = root.get("aggregationRule");
  return aggregation.isPresent || aggregation.isUnknown ? [] : accessRulesIn(root);
}

export function accessRulesIn(role: Field): AccessRule[] {
  return role
    .get("rules")
    .items()
    .flatMap((field) => {
      const list = (key: string) => field.get(key).texts();
      const rule = {
        field,
        verbs: list("verbs"),
        groups: list("apiGroups"),
        resources: list("resources"),
        names: list("resourceNames"),
        urls: list("nonResourceURLs"),
      };
      // Skip a rule whose resourceNames are unknown, because it would appear to allow more than it does.
      return holdsUnknown(field.get("resourceNames").raw) ? [] : [rule];
    });
}

export function allows(
  { verbs, groups, resources }: AccessRule,
  anyVerbOf: readonly string[],
  group: string,
  resource: string,
): boolean {
  const subresource = resource.includes("/") ? `*${resource.slice(resource.indexOf("/"))}` : "*";
  return (
    verbs.some((verb) => verb === "*" || anyVerbOf.includes(verb)) &&
    groups.some((given) => given === "*" || given === group) &&
    resources.some((given) => given === "*" || given === resource || given === subresource)
  );
}

const DEFAULT_ROLE = /^(?:system:.*|cluster-admin|admin|edit|view|extension-apiserver-authentication-reader)$/;

/** The roles and bindings that the API server writes itself at every start. */
export function isBootstrapped({ root }: Manifest): boolean {
  const metadata = root.get("metadata");
  return (
    metadata.get("labels", "kubernetes.io/bootstrapping").raw === "rbac-defaults" &&
    DEFAULT_ROLE.test(textOf(metadata.get("name").raw))
  );
}

function joinKnown(...parts: (string | undefined)[]): string | undefined {
  return parts.includes(undefined) ? undefined : parts.join("/");
}
