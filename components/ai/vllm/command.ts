import * as pulumi from "@pulumi/pulumi";
import { ENGINE_PORTS } from "../../../lib/contracts/ai/gateway";
import { MODELS_FOLDER } from "../shared/download";
import type { Vllm } from "./args";

type CommandLine = pulumi.Input<string>[];

function flag(name: string, value: pulumi.Input<string | number> | undefined): CommandLine {
  return value === undefined ? [] : [pulumi.interpolate`--${name}=${value}`];
}

/**
 * vLLM detects the formats of the configuration and of the weights separately. If the two differ, it can start with
 * weights unloaded, and its detection would also load pickles. This script therefore sets both formats, using vLLM's
 * own test for Mistral's layout. vLLM takes the last of a repeated flag, and `exec` lets it receive SIGTERM itself.
 */
const START_SCRIPT = `for weights in "$1"/consolidated*.safetensors; do
  if [ -f "$weights" ] && [ -f "$1/params.json" ]; then
    exec vllm serve "$@" --load-format=mistral --config-format=mistral
  fi
done
exec vllm serve "$@"`;

export const SERVE_COMMAND = ["/bin/sh", "-ec", START_SCRIPT, "sh"];

/** Returns the arguments that all ranks share. The start script expects the model's folder first. */
export function serveArgs(name: string, server: Vllm): CommandLine {
  const { weights, toolCallParser, gpuMemoryPercent: percent } = server;
  const forChat = [
    ...(toolCallParser === undefined ? [] : ["--enable-auto-tool-choice", ...flag("tool-call-parser", toolCallParser)]),
    ...flag("reasoning-parser", server.reasoningParser),
  ];
  return [
    weights.path === undefined ? MODELS_FOLDER : pulumi.interpolate`${MODELS_FOLDER}/${weights.path}`,
    ...flag("served-model-name", server.servedAs ?? name),
    "--host=127.0.0.1",
    `--port=${ENGINE_PORTS.vllm}`,
    // Pickled weights would run code as they load.
    "--load-format=safetensors",
    "--config-format=hf",
    "--disable-fastapi-docs",
    "--allowed-origins=[]",
    "--disable-access-log-for-endpoints=/health,/metrics",
    ...flag("shutdown-timeout", server.drainSeconds),
    ...flag("tensor-parallel-size", server.gpus.count),
    ...flag("max-model-len", server.maxModelLength),
    ...flag("kv-cache-dtype", server.fp8Cache ? "fp8" : undefined),
    ...flag(
      "gpu-memory-utilization",
      percent === undefined ? undefined : pulumi.output(percent).apply((share) => share / 100),
    ),
    ...(server.task === "chat" ? forChat : ["--runner=pooling"]),
    ...server.extraArgs,
  ];
}

/** The ranks use vLLM's multiprocessing backend, because the image has no Ray. */
export function rankArgs(nodes: number, rank: string, leader: pulumi.Input<string>): CommandLine {
  return [
    "--distributed-executor-backend=mp",
    `--pipeline-parallel-size=${nodes}`,
    `--nnodes=${nodes}`,
    `--node-rank=${rank}`,
    ...flag("master-addr", leader),
  ];
}
