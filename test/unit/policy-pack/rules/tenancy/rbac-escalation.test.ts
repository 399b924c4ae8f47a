import { UNKNOWN } from "../../../../../lib/util/field";
import { rbacEscalation } from "../../../../../policy-pack/rules/tenancy/rbac-escalation";
import { access, binding, clusterBinding, clusterRole, role } from "../../support/objects";
import { advisory, mandatory, ruleTable, undetermined } from "../../support/rule-table";

const RBAC = ["rbac.authorization.k8s.io"];
const everything = access(["*"], ["*"], ["*"]);
const defaults = (name) => ({ name, labels: { "kubernetes.io/bootstrapping": "rbac-defaults" } });

ruleTable(rbacEscalation, {
  passing: {
    "a narrow role and its binding": {
      given: [role(access(["get"], [""], ["secrets"])), binding("Role/api", ["ServiceAccount/api", "Group/risk"])],
    },
    "bind and impersonate for named things": {
      given: clusterRole(
        access(["bind"], RBAC, ["clusterroles"], ["view"]),
        access(["impersonate"], [""], ["users"], ["ci"]),
      ),
    },
    "a custom resource called secrets": { given: clusterRole(access(["get"], ["example.com"], ["secrets"])) },
    "the kubelet's metrics": { given: clusterRole(access(["get"], [""], ["nodes/metrics"])) },
    "an aggregated role, whose rules are other roles'": { given: { ...clusterRole(everything), aggregationRule: {} } },
    "Kubernetes' and kubeadm's own": {
      given: [
        { ...clusterRole(everything), metadata: defaults("cluster-admin") },
        clusterBinding("ClusterRole/cluster-admin", ["Group/system:masters"], defaults("cluster-admin")),
        clusterBinding(
          "ClusterRole/system:public-info-viewer",
          ["Group/system:unauthenticated"],
          defaults("system:public-info-viewer"),
        ),
        clusterBinding("ClusterRole/cluster-admin", ["Group/kubeadm:cluster-admins"]),
      ],
    },
  },
  failing: {
    everything: {
      given: clusterRole(access(["get"], [""], ["pods"]), everything),
      finds: mandatory("rules[1]", { message: "everything" }),
    },
    "everything under a borrowed label": {
      given: { ...clusterRole(everything), metadata: defaults("ci") },
      finds: mandatory("rules[0]"),
    },
    escalate: { given: role(access(["escalate"], RBAC, ["roles"], ["own"])), finds: mandatory("rules[0]") },
    "bind, hidden in a wildcard": {
      given: role(access(["*"], RBAC, ["clusterroles"])),
      finds: mandatory("rules[0]", { message: "grant themselves" }),
    },
    impersonate: { given: clusterRole(access(["impersonate"], [""], ["groups"])), finds: mandatory("rules[0]") },
    "the kubelet's API": {
      given: clusterRole(access(["get"], [""], ["nodes/proxy"])),
      finds: mandatory("rules[0]", { fix: "nodes/metrics" }),
    },
    "each risk as good practice": {
      given: clusterRole(
        access(["list"], [""], ["secrets"]),
        access(["create"], [""], ["serviceaccounts/token"]),
        access(["patch"], ["admissionregistration.k8s.io"], ["mutatingwebhookconfigurations"]),
        access(["*"], ["example.com"], ["widgets"]),
      ),
      finds: [0, 1, 2, 3].map((index) => advisory(`rules[${index}]`)),
    },
    "cluster-admin": {
      given: clusterBinding(
        "ClusterRole/cluster-admin",
        ["Group/system:masters", "User/ci"],
        defaults("cluster-admin"),
      ),
      finds: mandatory("subjects[1]"),
    },
    "cluster-admin of a namespace": {
      given: binding("ClusterRole/cluster-admin", ["Group/risk"]),
      finds: mandatory("subjects[0]", { message: "Pod Security" }),
    },
    "anonymous callers": {
      given: binding("ClusterRole/view", ["User/system:anonymous"]),
      finds: mandatory("subjects[0]"),
    },
    "everyone, by what the role can do": {
      given: [
        binding("ClusterRole/edit", ["Group/system:authenticated"]),
        binding("ClusterRole/view", ["Group/system:serviceaccounts"]),
      ],
      finds: [mandatory("subjects[0]"), advisory("subjects[0]")],
    },
    "the default service account": {
      given: binding("Role/api", ["ServiceAccount/default"]),
      finds: advisory("subjects[0]"),
    },
    "unknown names, without taking them for all": {
      given: clusterRole(access(["impersonate"], [""], ["users"], [UNKNOWN])),
      finds: undetermined("rules[0].resourceNames[0]"),
    },
  },
});
