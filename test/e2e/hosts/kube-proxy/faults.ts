import type { Cluster } from "../../../support";

const policy = (name: string, operations: string[], resource: string, refused: string) => [
  {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingAdmissionPolicy",
    metadata: { name },
    spec: {
      matchConstraints: {
        resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations, resources: [resource] }],
      },
      validations: [{ expression: `!(${refused})` }],
    },
  },
  {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingAdmissionPolicyBinding",
    metadata: { name },
    spec: { policyName: name, validationActions: ["Deny"] },
  },
];

const on = (fault: Fault) =>
  `oldObject.spec.?nodeName.orValue("") == namespaceObject.metadata.labels[?"${fault}"].orValue("-")`;

type Fault = "copy-never-starts" | "check-never-starts" | "pod-never-ends";

/** KWOK starts and ends every pod at once. These policies refuse it that, where `setFault` says so. */
export const faultPolicies = [
  ...policy(
    "never-starts",
    ["UPDATE"],
    "pods/status",
    `object.status.phase == "Running" && (
      ${on("copy-never-starts")} && "plimsoll/kube-proxy" in object.metadata.labels ||
      ${on("check-never-starts")} && object.metadata.labels["k8s-app"] == "kube-proxy-check")`,
  ),
  ...policy("never-ends", ["DELETE"], "pods", `${on("pod-never-ends")} && has(oldObject.metadata.deletionTimestamp)`),
  ...policy("never-ready", ["UPDATE"], "nodes/status", `object.metadata.name == "dead"`),
];

export async function setFault(cluster: Cluster, fault: Fault, node: string | undefined): Promise<void> {
  const label = node ? `${fault}=${node}` : `${fault}-`;
  expect(await cluster.kubectl(["label", "namespace", "kube-system", "--overwrite", label])).toSucceed();
}
