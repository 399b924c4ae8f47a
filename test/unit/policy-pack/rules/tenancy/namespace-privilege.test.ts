import { UNKNOWN } from "../../../../../lib/util/field";
import { namespacePrivilege } from "../../../../../policy-pack/rules/tenancy/namespace-privilege";
import { access, binding, clusterBinding, namespace, role } from "../../support/objects";
import { advisory, mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const ENFORCE = "pod-security.kubernetes.io/enforce";
const LEVEL = `metadata.labels["${ENFORCE}"]`;
const at = (level, name?) => namespace({ [ENFORCE]: level }, name);

const approved = {
  namespaces: { risk: "restricted" },
  grants: {
    risk: { "ClusterRole/edit": ["Group/risk"], "Role/api": ["ServiceAccount/risk/api"] },
    "*": { "ClusterRole/view": ["Group/audit"] },
  },
  roles: { "Role/risk/api": ["get /configmaps", "* apps/deployments", "get /secrets tls"] },
};
const since = (given) => ({ given, settings: { approved } });

ruleTable(namespacePrivilege, {
  passing: {
    "sound levels": { given: [at("restricted"), at("baseline", "web")] },
    "a level that a patch adds": { given: [namespace(), patch(at("restricted"))] },
    "a patch of other labels": since(patch(namespace({ team: "risk" }))),
    "kube-system": { given: at("privileged", "kube-system") },
    "any binding when there is no baseline": { given: binding("ClusterRole/admin", ["Group/risk"]) },
    "what the baseline has, under any name": since([
      at("restricted"),
      binding("Role/api", ["ServiceAccount/api"], { name: "api-1a2b3c4d" }),
    ]),
    "a narrower role or scope": since([binding("ClusterRole/view", ["Group/risk", "Group/audit"])]),
    "a new role that nobody holds": since({ ...role(access(["get"], [""], ["secrets"])), metadata: { name: "other" } }),
    "permissions within the role's": since(
      role(access(["get"], [""], ["configmaps", "secrets"], ["tls"]), access(["patch"], ["apps"], ["deployments"])),
    ),
  },
  failing: {
    privileged: { given: at("privileged"), finds: mandatory(LEVEL) },
    "no level": { given: namespace(), finds: advisory(LEVEL, { message: "no Pod Security level" }) },
    "a level below the project's": {
      given: at("baseline"),
      settings: { podSecurity: "restricted" },
      finds: advisory(LEVEL),
    },
    "an ancient version": {
      given: namespace({ [ENFORCE]: "restricted", [`${ENFORCE}-version`]: "v1.18" }),
      finds: advisory(`metadata.labels["${ENFORCE}-version"]`),
    },
    "a level lowered": {
      ...since(at("baseline")),
      finds: mandatory(LEVEL, { message: "was restricted in the baseline, and is now baseline" }),
    },
    "a level lowered by a patch": { ...since(patch(at("baseline"))), finds: mandatory(LEVEL) },
    "a level removed": { ...since(namespace()), finds: mandatory(LEVEL, { message: "not set" }) },
    "a subject added": {
      ...since(binding("ClusterRole/edit", ["Group/risk", "Group/interns"])),
      finds: mandatory("subjects[1]", { fix: "plimsoll baseline" }),
    },
    "a wider role": { ...since(binding("ClusterRole/admin", ["Group/risk"])), finds: mandatory("subjects[0]") },
    "a wider scope": { ...since(clusterBinding("ClusterRole/edit", ["Group/risk"])), finds: mandatory("subjects[0]") },
    "a role that lost its names": {
      ...since(role(access(["get"], [""], ["configmaps"]), access(["get"], [""], ["secrets"]))),
      finds: mandatory("rules[1]"),
    },
    "an unknown level": { ...since(at(UNKNOWN)), finds: undetermined(LEVEL) },
  },
});
