import * as pulumi from "@pulumi/pulumi";
import { GatewayPort } from "../../../kubernetes/ai/gateway";
import { QdrantPort } from "../../../kubernetes/ai/qdrant";
import { parseArguments } from "../../arguments/parse";
import { after } from "../../outputs";
import { selectorOf } from "../../pods/pod";
import { createDeployment, createSurroundings, createTemplate } from "../../workloads/workload-objects";
import { partName, placementOf } from "../shared/args";
import { behindSidecar, workloadOf } from "../shared/pods";
import { agentRuntimeArgs, type AgentRuntimeArgs } from "./args";
import { AGENT_ENV, GATEWAY_LOCAL_PORT, VECTOR_ENV } from "./environment";

/** An agent that holds no credential, and can reach nothing but its gateway, its vector store and its databases. */
export class AgentRuntime extends pulumi.ComponentResource {
  /** The name of its Deployment, and its identity. Whatever uses it is created once the agent runs. */
  readonly name: pulumi.Output<string>;
  /** Labels that select its pods. */
  readonly podLabels: pulumi.Output<Record<string, string>>;

  constructor(name: string, args: AgentRuntimeArgs, opts?: pulumi.ComponentResourceOptions) {
    const agent = parseArguments("AgentRuntime", name, agentRuntimeArgs, args, partName);
    super("plimsoll:index:AgentRuntime", name, agent, opts);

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
    const surroundings = createSurroundings(name, workload, { parent: this });
    const { template } = createTemplate(surroundings, behindSidecar(workload, agent));

    this.name = after([createDeployment(surroundings, template)], name);
    this.podLabels = pulumi.output(selectorOf(name));
    this.registerOutputs({ name: this.name, podLabels: this.podLabels });
  }
}
