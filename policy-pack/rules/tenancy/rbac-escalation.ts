import {
  allows,
  grantsOf,
  isBootstrapped,
  isRole,
  rulesOf,
  WHOLE_CLUSTER,
  type AccessRule,
  type Grant,
} from "../../../lib/kubernetes/rbac";
import { breaking, practice, type Problem, type Rule } from "../../engine/rule";

const RBAC = "rbac.authorization.k8s.io";
const WRITE = ["create", "update", "patch"];
const NARROW = "List only the verbs and resources that are needed, with resourceNames where they apply.";

export const rbacEscalation: Rule = {
  id: "rbac-escalation",
  docs: {
    summary: "No role or binding gives away the cluster, or the means to take it.",
    why:
      "Mandatory: every verb on every resource; `escalate`, and `bind` or `impersonate` for any name; the kubelet's " +
      "API through `nodes/proxy`; a binding to cluster-admin; and a binding to anonymous callers, or of a writing " +
      "role to every user or service account. Good practice: other wildcards, reading every Secret, minting tokens, " +
      "changing admission webhooks, and binding a namespace's default service account. The roles and bindings that " +
      "Kubernetes and kubeadm make themselves are not reported.",
    fix: "Give each workload a service account of its own and a role that lists what it uses. Keep cluster-admin for a break-glass group, under an exception.",
    dora: "Art. 9(4)(c); RTS Art. 11(2)(a)",
  },
  create: (_settings, context) => ({
    concerns: ({ group }) => group === RBAC,
    object(manifest) {
      const isDefault = isBootstrapped(manifest);
      if (isRole(manifest) && !isDefault)
        for (const rule of rulesOf(manifest))
          context.report(rule.field, checkRule(rule, manifest.kind === "ClusterRole"));
      for (const grant of grantsOf(manifest)) {
        const problem = isBuiltInGrant(grant, isDefault) ? undefined : checkGrant(grant);
        context.report(grant.field, problem && { ...problem, value: { role: grant.role, subject: grant.subject } });
      }
    },
  }),
};

function checkRule(rule: AccessRule, isClusterRole: boolean): Problem | undefined {
  const { verbs, groups, resources, names } = rule;
  const forAnyName = (anyVerbOf: string[], group: string, ...anyResourceOf: string[]) =>
    names.length === 0 && anyResourceOf.some((resource) => allows(rule, anyVerbOf, group, resource));

  if ([verbs, groups, resources].every((list) => list.includes("*")) && names.length === 0)
    return breaking("This rule allows everything, as cluster-admin does.", NARROW);
  if (
    allows(rule, ["escalate"], RBAC, "roles") ||
    allows(rule, ["escalate"], RBAC, "clusterroles") ||
    forAnyName(["bind"], RBAC, "roles", "clusterroles")
  ) {
    return breaking("This rule lets its holder grant themselves permissions that they do not have.", NARROW);
  }
  if (forAnyName(["impersonate"], "", "serviceaccounts", ...(isClusterRole ? ["users", "groups"] : [])))
    return breaking("This rule lets its holder act as anyone else.", NARROW);
  if (isClusterRole && forAnyName(["get", "create"], "", "nodes/proxy")) {
    return breaking(
      "This rule reaches the kubelet's API, which runs commands in any pod and leaves no audit record.",
      "For metrics, grant nodes/metrics or nodes/stats in its place.",
    );
  }
  if (isClusterRole && forAnyName(["get", "list", "watch"], "", "secrets"))
    return practice(
      "This rule reads every Secret wherever it is bound.",
      "Use a Role in each namespace, or add resourceNames.",
    );
  if (forAnyName(["create"], "", "serviceaccounts/token"))
    return practice("This rule mints a token for any service account.", NARROW);
  if (
    isClusterRole &&
    forAnyName(
      WRITE,
      "admissionregistration.k8s.io",
      "mutatingwebhookconfigurations",
      "validatingwebhookconfigurations",
    )
  ) {
    return practice("This rule can register a webhook that sees or changes every request.", NARROW);
  }
  if ([verbs, groups, resources].some((list) => list.includes("*")))
    return practice("This rule has a wildcard, so it grows with every new resource or verb.", NARROW);
  return undefined;
}

const ANONYMOUS = ["User/system:anonymous", "Group/system:unauthenticated"];
const EVERYONE = ["Group/system:authenticated", "Group/system:serviceaccounts"];

function checkGrant({ scope, role, subject }: Grant): Problem | undefined {
  const named = "Bind a narrower role, to a named group or service account.";
  if (role === "ClusterRole/cluster-admin") {
    return breaking(
      scope === WHOLE_CLUSTER
        ? "This subject is made cluster-admin."
        : "This subject is made cluster-admin of the namespace, and so can lower its Pod Security level.",
      named,
    );
  }
  if (ANONYMOUS.includes(subject)) return breaking("This grants a role to anyone who can reach the API server.", named);
  if (EVERYONE.includes(subject)) {
    const writes = role === "ClusterRole/admin" || role === "ClusterRole/edit";
    return (writes ? breaking : practice)("This grants a role to every pod in the cluster.", named);
  }
  const isDefaultAccount = /^ServiceAccount\/[^/]*\/default$/.test(subject);
  return isDefaultAccount
    ? practice("This grants a role to every pod in the namespace that names no service account.", named)
    : undefined;
}

const BUILT_IN_GRANTS = new Set([
  "* ClusterRole/cluster-admin Group/system:masters",
  "* ClusterRole/cluster-admin Group/kubeadm:cluster-admins",
  "kube-public Role/kubeadm:bootstrap-signer-clusterinfo User/system:anonymous",
]);

function isBuiltInGrant({ scope, role, subject }: Grant, isBootstrappedBinding: boolean): boolean {
  return BUILT_IN_GRANTS.has(`${scope} ${role} ${subject}`) || (isBootstrappedBinding && role.includes("/system:"));
}
