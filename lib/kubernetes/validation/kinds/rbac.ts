import { dnsSubdomain, oneOf, pathSegment } from "../checks/formats";
import { atMostOne, is, when } from "../checks/relations";
import { labelSelector } from "../checks/selectors";
import { anything, each, fields, needs, required, type FieldRules } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { isEmpty, isSet } from "../checks/values";

const rbacGroup = oneOf("rbac.authorization.k8s.io");
const resourceRule = needs("apiGroups", "resources");

const rules = each(
  fields(
    { verbs: required() },
    (rule, run) => {
      if (isEmpty(rule.nonResourceURLs)) resourceRule(rule, run);
      else if (isSet(rule.nonResourceURLs) && run.type.kind === "Role")
        run.fail(["nonResourceURLs"], "A Role cannot grant URLs that are not resources.", "Use a ClusterRole.");
    },
    ...["apiGroups", "resources", "resourceNames"].map((key) => atMostOne("nonResourceURLs", key)),
  ),
);

export const role = fields({
  rules,
  aggregationRule: fields({ clusterRoleSelectors: required(each(labelSelector)) }),
});

const noGroup: Relation = ({ apiGroup }, run) => {
  if (typeof apiGroup === "string" && apiGroup !== "")
    run.fail(["apiGroup"], "A ServiceAccount is in the core API group.", "Remove apiGroup.");
};

function binding(roleKinds: readonly string[], accountNamespace: FieldRules[string]): Check {
  const subject = fields(
    { kind: required(oneOf("ServiceAccount", "User", "Group")), name: required() },
    when(is("kind", ["ServiceAccount"]), fields({ name: dnsSubdomain, namespace: accountNamespace }, noGroup)),
    when(is("kind", ["User", "Group"]), fields({ apiGroup: rbacGroup })),
  );
  const roleRef = fields({ apiGroup: rbacGroup, kind: required(oneOf(...roleKinds)), name: required(pathSegment) });
  return fields({ roleRef: required(roleRef), subjects: each(subject) });
}

export const roleBinding = binding(["Role", "ClusterRole"], anything);
export const clusterRoleBinding = binding(["ClusterRole"], required());
