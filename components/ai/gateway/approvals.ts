import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { APPROVALS_GROUP, SERVICE_ACCOUNT_PREFIX } from "../../../lib/contracts/ai/approvals";
import { createValidatingPolicy, type ValidatingPolicySpec } from "../../core/admission-policy";
import { createRole, groupSubjects } from "../../core/rbac";
import { forceFieldManager, sharedOptions } from "../../core/retention";
import type { WorkloadLocation } from "../../workloads/service-pod";

const CRD_NAME = `toolapprovals.${APPROVALS_GROUP}`;
const FIELD_MANAGER = "plimsoll-gateway";

export const approvalsRule = (resource: string, ...verbs: string[]) => ({
  apiGroups: [APPROVALS_GROUP],
  resources: [resource],
  verbs,
});

/** Creates the ToolApproval CRD and its admission policy. All gateways share them, so no gateway deletes them. */
export function createApprovalCrd(name: string, parent: pulumi.ComponentResource): pulumi.Resource {
  const child = `${name}-approvals`;
  const { binding } = createValidatingPolicy(
    child,
    { name: CRD_NAME, spec: POLICY, fieldManager: FIELD_MANAGER },
    { parent },
  );
  const metadata = { name: CRD_NAME, annotations: forceFieldManager(FIELD_MANAGER) };
  // The CRD comes last, so that no approval can be created before the policy applies.
  const opts = { ...sharedOptions(parent), dependsOn: binding };
  return new k8s.apiextensions.v1.CustomResourceDefinitionPatch(child, { metadata, spec: CRD_SPEC }, opts);
}

export function grantApprovers(
  { name, namespace }: WorkloadLocation,
  groups: pulumi.Input<string>[],
  parent: pulumi.Resource,
): void {
  const rules = [approvalsRule("toolapprovals", "get", "list", "watch", "patch")];
  const grant = { name: `plimsoll:${name}:approvers`, namespace, rules, subjects: groupSubjects(groups) };
  createRole(`${name}-approvers`, grant, { parent });
}

const text = { type: "string" };
const time = { type: "string", format: "date-time" };
const column = (name: string, jsonPath: string) => ({ name, jsonPath, type: "string" });

const CRD_SPEC: k8s.types.input.apiextensions.v1.CustomResourceDefinitionSpecPatch = {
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

const POLICY: ValidatingPolicySpec = {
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
