const RBAC = "rbac.authorization.k8s.io";
const NAME = "plimsoll-inventory";

const lists = (group: string, ...resources: string[]) => ({ apiGroups: [group], resources, verbs: ["list"] });

function roleWithBinding(kind: "ClusterRole" | "Role", rules: readonly object[], namespace?: string): object[] {
  const head = (own: string) => ({ apiVersion: `${RBAC}/v1`, kind: own, metadata: { name: NAME, namespace } });
  const subjects = [{ apiGroup: RBAC, kind: "Group", name: "plimsoll:inventory" }];
  return [
    { ...head(kind), rules },
    { ...head(`${kind}Binding`), roleRef: { apiGroup: RBAC, kind, name: NAME }, subjects },
  ];
}

/**
 * The RBAC objects that an inventory needs. They omit nodes/proxy, because `get` on it can also run commands in pods.
 */
export const INVENTORY_RBAC = [
  ...roleWithBinding("ClusterRole", [
    lists("", "namespaces", "nodes", "pods"),
    lists("admissionregistration.k8s.io", "mutatingwebhookconfigurations", "validatingwebhookconfigurations"),
    lists("apiextensions.k8s.io", "customresourcedefinitions"),
    ...["crd.projectcalico.org", "projectcalico.org"].map((group) => lists(group, "felixconfigurations")),
    lists("discovery.k8s.io", "endpointslices"),
    lists("networking.k8s.io", "ingressclasses"),
    lists("storage.k8s.io", "csidrivers"),
    { nonResourceURLs: ["/metrics"], verbs: ["get"] },
  ]),
  ...roleWithBinding("Role", [lists("", "configmaps"), lists("coordination.k8s.io", "leases")], "kube-system"),
];
