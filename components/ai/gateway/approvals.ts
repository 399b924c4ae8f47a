import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { APPROVALS_GROUP, SERVICE_ACCOUNT_PREFIX } from "../../../kubernetes/ai/approvals";
import { keptUnder, takesOverAs } from "../../kept";
import type { ServicePlace } from "../../service-pod";

const RBAC = "rbac.authorization.k8s.io";
const DEFINITION = `toolapprovals.${APPROVALS_GROUP}`;

export const onApprovals = (resource: string, ...verbs: string[]) => ({
  apiGroups: [APPROVALS_GROUP],
  resources: [resource],
  verbs,
});

/** The kind ToolApproval, and the policy on who writes what in one. All gateways share them, so none removes them. */
export function createApprovalKind(name: string, parent: pulumi.ComponentResource): pulumi.Resource[] {
  const { ValidatingAdmissionPolicyPatch, ValidatingAdmissionPolicyBindingPatch } = k8s.admissionregistration.v1;
  const metadata = { name: DEFINITION, annotations: takesOverAs("plimsoll-gateway") };
  const [child, kept] = [`${name}-approvals`, keptUnder(parent)];
  const policy = new ValidatingAdmissionPolicyPatch(child, { metadata, spec: POLICY }, kept);
  const spec = { policyName: DEFINITION, validationActions: ["Deny"] };
  const binding = new ValidatingAdmissionPolicyBindingPatch(child, { metadata, spec }, { ...kept, dependsOn: policy });
  // No approval can exist before the policy does.
  return [
    new k8s.apiextensions.v1.CustomResourceDefinitionPatch(
      child,
      { metadata, spec: KIND },
      { ...kept, dependsOn: binding },
    ),
  ];
}

export function grantApprovers(
  { name, namespace }: ServicePlace,
  groups: pulumi.Input<string>[],
  parent: pulumi.Resource,
): void {
  const metadata = { name: `plimsoll:${name}:approvers`, namespace };
  const rules = [onApprovals("toolapprovals", "get", "list", "watch", "patch")];
  const role = new k8s.rbac.v1.Role(`${name}-approvers`, { metadata, rules }, { parent });
  const roleRef = { apiGroup: RBAC, kind: "Role", name: metadata.name };
  const subjects = groups.map((group) => ({ apiGroup: RBAC, kind: "Group", name: group }));
  new k8s.rbac.v1.RoleBinding(`${name}-approvers`, { metadata, roleRef, subjects }, { parent, dependsOn: role });
}

const text = { type: "string" };
const time = { type: "string", format: "date-time" };
const column = (name: string, jsonPath: string) => ({ name, jsonPath, type: "string" });

const KIND: k8s.types.input.apiextensions.v1.CustomResourceDefinitionSpecPatch = {
  group: APPROVALS_GROUP,
  scope: "Namespaced",
  names: { kind: "ToolApproval", plural: "toolapprovals", singular: "toolapproval" },
  versions: [
    {
      name: "v1",
      served: true,
      storage: true,
      subresources: { status: {} },
      additionalPrinterColumns: [
        column("Agent", ".spec.agent"),
        column("Tool", ".spec.tool"),
        column("Verdict", ".decision.verdict"),
        column("Used", ".status.usedAt"),
        column("Expires", ".spec.expiresAt"),
      ],
      schema: {
        openAPIV3Schema: {
          type: "object",
          description: "A person's leave for one call of a tool by an agent.",
          required: ["spec"],
          properties: {
            spec: {
              type: "object",
              required: ["gateway", "agent", "server", "tool", "arguments", "expiresAt"],
              properties: { gateway: text, agent: text, server: text, tool: text, arguments: text, expiresAt: time },
            },
            decision: {
              type: "object",
              required: ["verdict", "by"],
              properties: {
                verdict: { ...text, enum: ["approved", "denied"] },
                by: text,
                reason: { ...text, maxLength: 1000 },
              },
            },
            status: { type: "object", properties: { usedAt: time } },
          },
        },
      },
    },
  ],
};

const POLICY: k8s.types.input.admissionregistration.v1.ValidatingAdmissionPolicySpecPatch = {
  failurePolicy: "Fail",
  matchConstraints: {
    resourceRules: [
      {
        apiGroups: [APPROVALS_GROUP],
        apiVersions: ["*"],
        resources: ["toolapprovals", "toolapprovals/status"],
        operations: ["CREATE", "UPDATE"],
      },
    ],
  },
  variables: [
    { name: "user", expression: "request.userInfo.username" },
    {
      name: "isGateway",
      expression: `variables.user == '${SERVICE_ACCOUNT_PREFIX}' + request.namespace + ':' + object.spec.gateway`,
    },
    { name: "isNew", expression: "oldObject == null" },
    { name: "decides", expression: "!variables.isNew && object.?decision != oldObject.?decision" },
    { name: "spends", expression: "!variables.isNew && object.?status.?usedAt != oldObject.?status.?usedAt" },
  ],
  validations: [
    {
      expression: "!variables.isNew || (variables.isGateway && !has(object.decision))",
      message: "Only the gateway asks for an approval, and it decides nothing.",
    },
    {
      expression:
        "variables.isNew || (object.spec == oldObject.spec && object.metadata.?labels == oldObject.metadata.?labels)",
      message: "What was asked for cannot be changed.",
    },
    { expression: "!variables.decides || !has(oldObject.decision)", message: "A decision is final." },
    {
      expression: `!variables.decides || !variables.user.startsWith('${SERVICE_ACCOUNT_PREFIX}')`,
      message: "A person must decide. A service account, which every agent is, cannot.",
    },
    {
      expression: "!variables.decides || object.?decision.?by.orValue('') == variables.user",
      message: "decision.by must be your own user name.",
    },
    {
      expression: "!variables.spends || (variables.isGateway && !oldObject.?status.?usedAt.hasValue())",
      message: "Only the gateway uses an approval, and only once.",
    },
  ],
};
