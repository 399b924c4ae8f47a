import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { GatewayPort, usageConfigMapNameOf } from "../../../lib/contracts/ai/gateway";
import { GeneratedKey } from "../../../lib/contracts/generated-key";
import { parseArguments } from "../../core/arguments/parse";
import { withCommonMetadata } from "../../core/common-metadata";
import { createApiEgress, grantInNamespace, programOf, type WorkloadLocation } from "../../workloads/service-pod";
import { createDeployment, createSupportResources, createTemplate } from "../../workloads/workload-objects";
import { partName } from "../shared/args";
import { partOutputs } from "../shared/outputs";
import { createGeneratedKey } from "../shared/generated-key";
import { podWithSidecar } from "../shared/pods";
import { createApprovalCrd, grantApprovers, approvalsRule } from "./approvals";
import { inferenceGatewayArgs, type Gateway, type InferenceGatewayArgs } from "./args";
import { gatewayWorkload } from "./workload";

/** One internal, OpenAI-compatible endpoint that decides who uses which model and tool, and records it. */
export class InferenceGateway extends pulumi.ComponentResource {
  /** Its name, for a workload's `calls` or an agent's `gateway`. Whatever uses it is created once the gateway runs. */
  readonly name: pulumi.Output<string>;
  /** Its Service's name in cluster DNS, which its certificate has too. */
  readonly host: pulumi.Output<string>;
  /** Labels that select its pods. */
  readonly podLabels: pulumi.Output<Record<string, string>>;
  /** The gateway's Deployment. */
  readonly deployment: k8s.apps.v1.Deployment;

  constructor(name: string, args: InferenceGatewayArgs, opts?: pulumi.ComponentResourceOptions) {
    const gateway = parseArguments("InferenceGateway", name, inferenceGatewayArgs, args, partName);
    super("plimsoll:index:InferenceGateway", name, gateway, withCommonMetadata(gateway, opts));
    const location = { name, namespace: gateway.namespace };

    const { job, key } = createGeneratedKey(name, gateway, gateway.image, this);
    const program = programOf("gateway", location, gateway, this);
    const workload = gatewayWorkload(name, gateway, program, { [GeneratedKey.variable]: key });
    const support = createSupportResources(name, workload, { parent: this });
    const inbound = gateway.ingress.length > 0 ? [{ port: GatewayPort.key, callers: [], isAnonymous: true }] : [];
    const { template } = createTemplate(support, podWithSidecar(workload, gateway, { inbound }));
    const deployment = createDeployment(support, template, {
      dependsOn: [job, ...createSharedState(location, gateway, this)],
    });
    if (gateway.approvers.length > 0) grantApprovers(location, gateway.approvers, this);

    const outputs = partOutputs(name, gateway.namespace, deployment);
    this.name = outputs.name;
    this.host = outputs.host;
    this.podLabels = outputs.podLabels;
    this.deployment = deployment;
    this.registerOutputs(outputs);
  }
}

/** Creates the objects in which the replicas share usage counts and approvals, and gives the replicas access to them. */
function createSharedState(
  location: WorkloadLocation,
  gateway: Gateway,
  parent: pulumi.ComponentResource,
): pulumi.Resource[] {
  const usage = usageConfigMapNameOf(location.name);
  const asksForApprovals = gateway.callers.some(({ tools }) => tools.some(({ needsApproval }) => needsApproval));
  const rules = [
    { apiGroups: [""], resources: ["configmaps"], resourceNames: [usage], verbs: ["get", "update"] },
    ...(asksForApprovals
      ? [approvalsRule("toolapprovals", "list", "create", "delete"), approvalsRule("toolapprovals/status", "update")]
      : []),
  ];
  return [
    new k8s.core.v1.ConfigMap(
      usage,
      { metadata: { name: usage, namespace: location.namespace } },
      { parent, ignoreChanges: ["data"] },
    ),
    grantInNamespace(location, rules, parent),
    createApiEgress(location, gateway.cluster, parent),
    ...(asksForApprovals ? [createApprovalCrd(location.name, parent)] : []),
  ];
}
