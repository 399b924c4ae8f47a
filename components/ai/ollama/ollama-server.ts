import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { ENGINE_PORTS, INFERENCE_PATHS } from "../../../lib/contracts/ai/gateway";
import { OLLAMA_ADAPTER_LIMITS } from "../../../lib/contracts/ai/proxy-capacity";
import { parseArguments } from "../../core/arguments/parse";
import { withCommonMetadata } from "../../core/common-metadata";
import type { VolumeArgs } from "../../pod/volume";
import { programOf, type Program } from "../../workloads/service-pod";
import { Rollout, type Workload } from "../../workloads/hardened-workload-args";
import { createDeployment, createSupportResources, createTemplate } from "../../workloads/workload-objects";
import { placementOf } from "../../pod/placement";
import { partName } from "../shared/args";
import { partOutputs } from "../shared/outputs";
import { createDownload, downloadContainer, MODELS_FOLDER } from "../shared/download";
import { inferenceCallers, gracePeriodFor } from "../shared/model-server";
import { podWithSidecar, HELPER_RESOURCES, withContainer, workloadOf } from "../shared/pods";
import { OLLAMA_ENV, ollamaServerArgs, type Ollama, type OllamaServerArgs } from "./args";

const PORT = ENGINE_PORTS.ollama;
/** In the server's pod the adapter listens on PORT, and only the adapter connects to Ollama at this address. */
const OLLAMA_ADDRESS = `127.0.0.1:${PORT + 1}`;
const POD_TIMEOUT_SECONDS = 1200;

/** Models on Ollama, with no egress, of which only the inference routes can be reached. */
export class OllamaServer extends pulumi.ComponentResource {
  /** Its name, for a gateway's `models`. Whatever uses it is created once the server has its models. */
  readonly name: pulumi.Output<string>;
  /** Its Service's name in cluster DNS, `<name>.<namespace>.svc`. */
  readonly host: pulumi.Output<string>;
  /** Labels that select its pods. */
  readonly podLabels: pulumi.Output<Record<string, string>>;
  /** The server's Deployment. */
  readonly deployment: k8s.apps.v1.Deployment;

  constructor(name: string, args: OllamaServerArgs, opts?: pulumi.ComponentResourceOptions) {
    const server = parseArguments("OllamaServer", name, ollamaServerArgs, args, partName);
    super("plimsoll:index:OllamaServer", name, server, withCommonMetadata(server, opts));

    const { volume, job } = createDownload(name, server, server.download, downloadPod(server), this);
    const { namespace, adapterImage, nodeImage } = server;
    const adapter = programOf("ollama-adapter", { name, namespace }, { image: adapterImage, nodeImage }, this);
    const workload = serverWorkload(name, server, volume, adapter);
    const support = createSupportResources(name, workload, { parent: this });
    const { template } = createTemplate(support, podWithSidecar(workload, server));
    const deployment = createDeployment(support, template, { dependsOn: [job], podSeconds: POD_TIMEOUT_SECONDS });

    const outputs = partOutputs(name, server.namespace, deployment);
    this.name = outputs.name;
    this.host = outputs.host;
    this.podLabels = outputs.podLabels;
    this.deployment = deployment;
    this.registerOutputs(outputs);
  }
}

/** The models' names reach the shell as arguments, and never as code. */
function forEachModel(verb: "pull" | "show", { models }: Ollama): pulumi.Input<string>[] {
  return ["/bin/sh", "-ec", `for model; do ollama ${verb} "$model" >/dev/null; done`, verb, ...models];
}

/** `ollama pull` needs a running server, so the Job has one as a sidecar. */
function downloadPod(server: Ollama) {
  const { image } = server;
  const base = downloadContainer(server.download);
  const startupProbe = { command: ["ollama", "list"], periodSeconds: 2, timeoutSeconds: 10, failureThreshold: 60 };
  return {
    contents: pulumi.all(server.models).apply((models) => models.toSorted().join()),
    sidecars: [
      {
        ...base,
        name: "ollama",
        image,
        command: ["ollama", "serve"],
        env: { ...base.env, ...OLLAMA_ENV },
        startupProbe,
      },
    ],
    container: { image, command: forEachModel("pull", server), env: OLLAMA_ENV, resources: HELPER_RESOURCES },
  };
}

/** The adapter serves the OpenAI routes, because Ollama's own truncate a long prompt silently. */
function adapterContainer({ container }: Program) {
  const health = { http: { path: "/healthz", port: PORT }, timeoutSeconds: 10 };
  const memory = `${OLLAMA_ADAPTER_LIMITS.memoryLimitBytes / 2 ** 20}Mi`;
  return {
    ...container,
    name: "adapter",
    args: [`--port=${PORT}`, `--ollama=${OLLAMA_ADDRESS}`],
    resources: { requests: { cpu: "50m", memory: "128Mi" }, limits: { cpu: "1", memory } },
    startupProbe: { ...health, periodSeconds: 1, failureThreshold: 120 },
    livenessProbe: { ...health, failureThreshold: 6 },
  };
}

function serverWorkload(name: string, server: Ollama, models: VolumeArgs, adapter: Program): Workload {
  const version = { http: { path: "/api/version", port: PORT }, timeoutSeconds: 10 };
  const workload = workloadOf(name, server, {
    container: {
      image: server.image,
      command: ["ollama", "serve"],
      resources: server.resources,
      env: {
        // Models are never unloaded, since the pod has reserved their memory anyway.
        OLLAMA_KEEP_ALIVE: "-1",
        ...server.env,
        ...OLLAMA_ENV,
        OLLAMA_HOST: OLLAMA_ADDRESS,
        OLLAMA_CONTEXT_LENGTH: pulumi.interpolate`${server.contextLength}`,
        OLLAMA_NUM_PARALLEL: pulumi.interpolate`${server.parallelRequests}`,
      },
      ports: [{ name: "http", port: PORT }],
      mounts: [{ volume: "models", path: MODELS_FOLDER, readOnly: true }],
      // The probe is a command, because no GET route fails when a model is missing.
      startupProbe: {
        command: forEachModel("show", server),
        periodSeconds: 2,
        timeoutSeconds: 30,
        failureThreshold: 150,
      },
      readinessProbe: version,
      livenessProbe: { ...version, periodSeconds: 30, failureThreshold: 10 },
    },
    sidecars: [adapterContainer(adapter)],
    volumes: { models, ...adapter.volumes },
    gpus: server.gpus,
    replicas: server.replicas,
    rollout: server.download.shared ? undefined : Rollout.Recreate,
    terminationGracePeriodSeconds: gracePeriodFor(server.drainSeconds),
    trustDomain: server.trustDomain,
    callers: inferenceCallers(INFERENCE_PATHS, server.callers),
    ...placementOf(server),
  });
  // Ollama drops its connections on SIGTERM, so the pod drains before the signal is sent.
  return withContainer(workload, {
    stopDelaySeconds: pulumi.output(server.drainSeconds).apply((seconds) => Math.max(seconds, 1)),
  });
}
