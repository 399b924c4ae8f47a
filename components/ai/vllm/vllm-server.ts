import * as pulumi from "@pulumi/pulumi";
import { ENGINE_PORTS } from "../../../kubernetes/ai/gateway";
import { parseArguments } from "../../arguments/parse";
import { isShared } from "../../gpu/request";
import { after } from "../../outputs";
import { selectorOf } from "../../pods/pod";
import { Rollout } from "../../workloads/hardened-workload-args";
import { createDeployment, createSurroundings, createTemplate } from "../../workloads/workload-objects";
import { partName } from "../shared/args";
import { callersOn } from "../shared/model-server";
import { behindSidecar, withMetricsPort } from "../shared/pods";
import { ModelTask, vllmServerArgs, type VllmServerArgs } from "./args";
import { serveArgs } from "./command";
import { warnOfLikelyMisfit } from "./fit";
import { rankWorkload } from "./pod";
import { createRanks } from "./ranks";
import { createWeights } from "./weights";

const PORT = ENGINE_PORTS.vllm;
const ROUTES = {
  [ModelTask.Chat]: ["/v1/chat/completions", "/v1/completions"],
  [ModelTask.Embedding]: ["/v1/embeddings"],
} as const;

/** The image is some ten gigabytes, and a node may have to pull it first. */
const PULL_SECONDS = 900;

/** One model on vLLM, with no egress, of which only the inference routes can be reached. */
export class VllmServer extends pulumi.ComponentResource {
  /** For a gateway's `models`. Whatever uses it is created once the model has loaded. */
  readonly name: pulumi.Output<string>;
  /** Labels that select the pods that serve HTTP. */
  readonly podLabels: pulumi.Output<Record<string, string>>;

  constructor(name: string, args: VllmServerArgs, opts?: pulumi.ComponentResourceOptions) {
    const server = parseArguments("VllmServer", name, vllmServerArgs, args, partName);
    super("plimsoll:index:VllmServer", name, server, opts);
    warnOfLikelyMisfit(server, this);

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
      callers: callersOn(ROUTES[server.task], server.callers),
    });
    const workload = withMetricsPort(served, server.metricsFrom);

    const surroundings = createSurroundings(name, workload, { parent: this });
    const pod = behindSidecar(workload, server, { metricsPort: PORT });
    const { template } = createTemplate(surroundings, pod, { gang: ranks?.gang });
    const podSeconds = pulumi.output(server.startupSeconds).apply((seconds) => seconds + PULL_SECONDS);
    const deployment = createDeployment(surroundings, template, {
      dependsOn: (ranks ?? weights).dependsOn,
      podSeconds,
    });

    this.name = after([deployment], name);
    this.podLabels = pulumi.output(selectorOf(name));
    this.registerOutputs({ name: this.name, podLabels: this.podLabels });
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
