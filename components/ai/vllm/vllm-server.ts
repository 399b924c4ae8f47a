import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { ENGINE_PORTS } from "../../../lib/contracts/ai/gateway";
import { parseArguments } from "../../core/arguments/parse";
import { isShared } from "../../pod/gpu/request";
import { withCommonMetadata } from "../../core/common-metadata";
import { Rollout } from "../../workloads/hardened-workload-args";
import { createDeployment, createSupportResources, createTemplate } from "../../workloads/workload-objects";
import { partName } from "../shared/args";
import { partOutputs } from "../shared/outputs";
import { inferenceCallers } from "../shared/model-server";
import { podWithSidecar, withMetricsPort } from "../shared/pods";
import { ModelTask, vllmServerArgs, type VllmServerArgs } from "./args";
import { serveArgs } from "./command";
import { warnIfUnlikelyToFit } from "./fit";
import { rankWorkload } from "./pod";
import { createRanks } from "./ranks";
import { createWeights } from "./weights";

const PORT = ENGINE_PORTS.vllm;
const ROUTES = {
  [ModelTask.Chat]: ["/v1/chat/completions", "/v1/completions"],
  [ModelTask.Embedding]: ["/v1/embeddings"],
} as const;

/** The image is about ten gigabytes, and a node may have to pull it first. */
const PULL_SECONDS = 900;

/** One model on vLLM, with no egress, of which only the inference routes can be reached. */
export class VllmServer extends pulumi.ComponentResource {
  /** Its name, for a gateway's `models`. Whatever uses it is created once the model has loaded. */
  readonly name: pulumi.Output<string>;
  /** Its Service's name in cluster DNS, `<name>.<namespace>.svc`. */
  readonly host: pulumi.Output<string>;
  /** Labels that select the pods that serve HTTP. */
  readonly podLabels: pulumi.Output<Record<string, string>>;
  /** The Deployment of the pods that serve HTTP. */
  readonly deployment: k8s.apps.v1.Deployment;

  constructor(name: string, args: VllmServerArgs, opts?: pulumi.ComponentResourceOptions) {
    const server = parseArguments("VllmServer", name, vllmServerArgs, args, partName);
    super("plimsoll:index:VllmServer", name, server, withCommonMetadata(server, opts));
    warnIfUnlikelyToFit(server, this);

    const weights = createWeights(name, server, this);
    const ranks = server.nodes > 1 ? createRanks(name, server, weights, this) : undefined;
    const served = rankWorkload(name, server, weights.volume, {
      container: {
        args: [...serveArgs(name, server), ...(ranks?.args ?? [])],
        ports: [{ name: "http", port: PORT }],
        ...probesFor(server.startupSeconds),
      },
      envFromFields: ranks?.envFromFields,
      replicas: server.replicas,
      // On a shared GPU a second copy would not find its memory.
      rollout: ranks || isShared(server.gpus) ? Rollout.Recreate : undefined,
      trustDomain: server.trustDomain,
      callers: inferenceCallers(ROUTES[server.task], server.callers),
    });
    const workload = withMetricsPort(served, server.metricsFrom);

    const support = createSupportResources(name, workload, { parent: this });
    const pod = podWithSidecar(workload, server, { metricsPort: PORT });
    const { template } = createTemplate(support, pod, { gang: ranks?.gang });
    const podSeconds = pulumi.output(server.startupSeconds).apply((seconds) => seconds + PULL_SECONDS);
    const deployment = createDeployment(support, template, {
      dependsOn: (ranks ?? weights).dependsOn,
      podSeconds,
    });

    const outputs = partOutputs(name, server.namespace, deployment);
    this.name = outputs.name;
    this.host = outputs.host;
    this.podLabels = outputs.podLabels;
    this.deployment = deployment;
    this.registerOutputs(outputs);
  }
}

/** Under load /health is slow, and a restart costs minutes, so liveness waits for five minutes of failures. */
function probesFor(startupSeconds: pulumi.Input<number>) {
  const health = { http: { path: "/health", port: PORT }, timeoutSeconds: 10 };
  return {
    startupProbe: {
      ...health,
      periodSeconds: 5,
      failureThreshold: pulumi.output(startupSeconds).apply((seconds) => Math.ceil(seconds / 5)),
    },
    readinessProbe: { ...health, periodSeconds: 10, failureThreshold: 6 },
    livenessProbe: { ...health, periodSeconds: 30, failureThreshold: 10 },
  };
}
