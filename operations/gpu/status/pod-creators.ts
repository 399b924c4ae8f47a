import type { Field } from "../../../lib/util/field";
import { impliedManifest } from "../../../lib/kubernetes/manifest";
import { Kind } from "../../../lib/kubernetes/kinds";
import {
  accessRulesIn,
  allows,
  grantsOf,
  isBootstrapped,
  WHOLE_CLUSTER,
  type AccessRule,
} from "../../../lib/kubernetes/rbac";
import { nameOf, namespaceOf } from "../../../lib/kubernetes/metadata";

const CONTROLLERS = {
  "": ["replicationcontrollers"],
  apps: ["daemonsets", "deployments", "replicasets", "statefulsets"],
  batch: ["cronjobs", "jobs"],
};

function startsPods(rule: AccessRule): boolean {
  const viaController = Object.entries(CONTROLLERS).some(([group, resources]) =>
    resources.some((resource) => allows(rule, ["create", "update", "patch"], group, resource)),
  );
  return viaController || allows(rule, ["create"], "", "pods");
}

/**
 * Returns the subjects that RBAC lets start a pod, directly or through a built-in controller. The key is the namespace
 * or WHOLE_CLUSTER. Kubernetes' own controllers are omitted, because they act for those subjects.
 */
export function podCreators(roles: readonly Field[], bindings: readonly Field[]): Map<string, string[]> {
  const creatorRoles = new Set(
    roles.filter((role) => accessRulesIn(role).some(startsPods)).map((role) => `${namespaceOf(role)}/${nameOf(role)}`),
  );
  const creators = new Map<string, Set<string>>();
  for (const binding of bindings) {
    const manifest = impliedManifest(binding, namespaceOf(binding) ? Kind.RoleBinding : Kind.ClusterRoleBinding);
    if (isBootstrapped(manifest) && nameOf(binding).startsWith("system:controller:")) continue;
    for (const { scope, role, subject } of grantsOf(manifest)) {
      const [kind, name] = [role.slice(0, role.indexOf("/")), role.slice(role.indexOf("/") + 1)];
      if (!creatorRoles.has(`${kind === "Role" ? scope : ""}/${name}`)) continue;
      creators.set(scope, (creators.get(scope) ?? new Set<string>()).add(subject));
    }
  }
  return new Map([
    [WHOLE_CLUSTER, []],
    ...[...creators].map(([scope, all]): [string, string[]] => [scope, [...all].sort()]),
  ]);
}
