import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { GatewayPort } from "../../../lib/contracts/ai/gateway";
import { QdrantPort } from "../../../lib/contracts/ai/qdrant";
import { parseArguments } from "../../core/arguments/parse";
import { withCommonMetadata } from "../../core/common-metadata";
import { createDeployment, createSupportResources, createTemplate } from "../../workloads/workload-objects";
import { placementOf } from "../../pod/placement";
import { partName } from "../shared/args";
import { partOutputs } from "../shared/outputs";
import { podWithSidecar, workloadOf } from "../shared/pods";
import { agentRuntimeArgs, type AgentRuntimeArgs } from "./args";
import { AGENT_ENV, GATEWAY_LOCAL_PORT, VECTOR_ENV } from "./environment";

/** An agent that holds no credential, and can reach nothing but its gateway, its vector store and its databases. */
export class AgentRuntime extends pulumi.ComponentResource {
  /** The name of its Deployment, and its identity. Whatever uses it is created once the agent runs. */
  readonly name: pulumi.Output<string>;
  /** Its Service's name in cluster DNS, `<name>.<namespace>.svc`. Absent without `port`. */
  readonly host?: pulumi.Output<string>;
  /** Labels that select its pods. */
  readonly podLabels: pulumi.Output<Record<string, string>>;
  /** The agent's Deployment. */
  readonly deployment: k8s.apps.v1.Deployment;

  constructor(name: string, args: AgentRuntimeArgs, opts?: pulumi.ComponentResourceOptions) {
    const agent = parseArguments("AgentRuntime", name, agentRuntimeArgs, args, partName);
    super("plimsoll:index:AgentRuntime", name, agent, withCommonMetadata(agent, opts));

    const { image, command, secretEnv, envFromSecrets, resources, port, healthPath: path, vectorStore } = agent;
    const workload = workloadOf(name, agent, {
      container: {
        ...{ image, command, args: agent.args, secretEnv, envFromSecrets, resources },
        env: { HOME: "/tmp", ...agent.env, ...AGENT_ENV, ...(vectorStore && VECTOR_ENV) },
        ports: port === undefined ? [] : [{ name: "http", port }],
        readinessProbe:
          port === undefined || path === undefined ? undefined : { http: { path, port }, timeoutSeconds: 5 },
      },
      runAsUser: agent.runAsUser,
      replicas: agent.replicas,
      trustDomain: agent.trustDomain,
      callers: agent.callers,
      calls: [
        { ...agent.gateway, port: GatewayPort.identity, localPort: GATEWAY_LOCAL_PORT },
        ...(vectorStore ? [QdrantPort.rest, QdrantPort.grpc].map((number) => ({ ...vectorStore, port: number })) : []),
      ],
      allowFrom: agent.allowFrom,
      allowTo: agent.databases,
      ...placementOf(agent),
    });
    const support = createSupportResources(name, workload, { parent: this });
    const { template } = createTemplate(support, podWithSidecar(workload, agent));
    const deployment = createDeployment(support, template);

    const outputs = partOutputs(name, agent.namespace, deployment);
    this.name = outputs.name;
    if (support.service) this.host = outputs.host;
    this.podLabels = outputs.podLabels;
    this.deployment = deployment;
    this.registerOutputs({ ...outputs, host: this.host });
  }
}
