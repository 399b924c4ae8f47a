import { dump } from "js-yaml";

const WRITES = ["create", "update", "patch", "delete", "deletecollection"];
const core = (...resources: string[]) => ({ group: "", resources });
const groups = (...names: string[]) => names.map((group) => ({ group }));

/** The first rule that matches a request decides. */
const rules = [
  // Frequent requests that tell an auditor nothing.
  { level: "None", nonResourceURLs: ["/healthz*", "/livez*", "/readyz*", "/version"] },
  { level: "None", resources: [core("events"), { group: "events.k8s.io" }] },
  {
    level: "None",
    users: ["system:apiserver", "system:kube-controller-manager", "system:kube-scheduler"],
    verbs: ["get", "update"],
    resources: [{ group: "coordination.k8s.io" }],
  },
  { level: "None", userGroups: ["system:nodes"], verbs: ["get", "update"], resources: groups("coordination.k8s.io") },

  // The bodies of these requests hold credentials.
  {
    level: "Metadata",
    resources: [
      core("secrets", "configmaps", "serviceaccounts/token"),
      { group: "authentication.k8s.io", resources: ["tokenreviews"] },
    ],
  },

  // These come after the rule above, so that every read of a Secret is logged.
  {
    level: "None",
    users: [
      "system:apiserver",
      "system:kube-controller-manager",
      "system:kube-scheduler",
      "system:serviceaccount:kube-system:kube-proxy",
    ],
    verbs: ["watch"],
  },
  { level: "None", userGroups: ["system:nodes"], verbs: ["watch"] },

  // Changes to permissions, admission and certificates.
  {
    level: "RequestResponse",
    verbs: WRITES,
    resources: groups(
      "rbac.authorization.k8s.io",
      "admissionregistration.k8s.io",
      "certificates.k8s.io",
      "storagemigration.k8s.io",
    ),
  },

  // Access to running pods, and changes to workloads.
  {
    level: "Request",
    resources: [core("pods/exec", "pods/attach", "pods/portforward", "pods/proxy", "services/proxy", "nodes/proxy")],
  },
  {
    level: "Request",
    verbs: WRITES,
    resources: [
      core("pods", "pods/ephemeralcontainers", "pods/eviction", "pods/resize", "replicationcontrollers"),
      core("namespaces", "serviceaccounts", "services"),
      { group: "apps", resources: ["deployments", "statefulsets", "daemonsets", "replicasets", "*/scale"] },
      { group: "batch", resources: ["jobs", "cronjobs"] },
      { group: "networking.k8s.io", resources: ["networkpolicies", "ingresses"] },
    ],
  },

  { level: "Metadata" },
];

export const DEFAULT_AUDIT_POLICY = dump(
  { apiVersion: "audit.k8s.io/v1", kind: "Policy", omitStages: ["RequestReceived"], omitManagedFields: true, rules },
  { noRefs: true },
);
