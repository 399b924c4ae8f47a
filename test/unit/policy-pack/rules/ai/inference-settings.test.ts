import { inferenceSettings } from "../../../../../policy-pack/rules/ai/inference-settings";
import { APP, server, service } from "../../support/ai";
import { advisory, mandatory, ruleTable, undetermined } from "../../support/rule-table";

const quiet = { VLLM_NO_USAGE_STATS: "1" };
const vllm = (args = [], env = {}, fields = {}, podSpec = {}) =>
  server("vllm/vllm-openai:v0.34.0", { args, env: { ...quiet, ...env }, ...fields }, podSpec);
const named = service({}, { name: "vllm" });
const FIRST = `${APP}.args[0]`;

ruleTable(inferenceSettings, {
  passing: {
    "vLLM with tools, two GPUs and shared memory": {
      given: vllm(
        ["--enable-auto-tool-choice", "--tool-call-parser", "hermes", "-tp", "2"],
        {},
        { volumeMounts: [{ name: "shm", mountPath: "/dev/shm" }] },
      ),
    },
    "an unsafe variable that is off": { given: vllm([], { VLLM_SERVER_DEV_MODE: "0" }) },
    "a Service named vllm, without service links": { given: [vllm([], {}, {}, { enableServiceLinks: false }), named] },
    "a headless Service named vllm": { given: [vllm(), service({ clusterIP: "None" }, { name: "vllm" })] },
    "a parser that may come with further flags": {
      given: vllm([], {}, { command: ["sh", "-c", "vllm serve /m --enable-auto-tool-choice $EXTRA_ARGS"] }),
    },
    "a reload that polls": { given: vllm(["--enable-ssl-refresh"], { WATCHFILES_FORCE_POLLING: "true" }) },
    "Ollama with no cloud": { given: server("ollama/ollama", { env: { OLLAMA_NO_CLOUD: "1" } }) },
    "the same words in another program": { given: server("example.com/trainer:1", { args: ["--trust-remote-code"] }) },
  },
  failing: {
    "development mode": {
      given: vllm([], { VLLM_SERVER_DEV_MODE: "1" }),
      finds: mandatory(`${APP}.env[1]`, { message: "any method" }),
    },
    "adapters at run time": {
      given: vllm([], { VLLM_ALLOW_RUNTIME_LORA_UPDATING: "True" }),
      finds: mandatory(`${APP}.env[1]`),
    },
    "the tool server": { given: vllm(["--tool-server=demo"]), finds: mandatory(FIRST) },
    "remote code, with underscores": {
      given: vllm(["--trust_remote_code"]),
      finds: advisory(FIRST, { message: "Python code" }),
    },
    "tool choice with no parser": {
      given: vllm(["--enable-auto-tool-choice"]),
      finds: mandatory(FIRST, { fix: "--tool-call-parser" }),
    },
    "service links beside a Service named vllm": {
      given: [vllm(), named],
      finds: mandatory("spec.template.spec.enableServiceLinks"),
    },
    "two GPUs on 64 MB": { given: vllm(["--tensor-parallel-size", "2"]), finds: advisory(FIRST, { message: "NCCL" }) },
    "a reload that misses renewals": {
      given: vllm(["--enable-ssl-refresh"]),
      finds: advisory(FIRST, { message: "first renewal" }),
    },
    "Ray, even when regulated": {
      given: vllm(["--distributed-executor-backend=ray"]),
      settings: { profile: "regulated" },
      finds: advisory(FIRST),
    },
    telemetry: { given: server("vllm/vllm-openai"), finds: advisory(`${APP}.env`, { fix: "VLLM_NO_USAGE_STATS" }) },
    "Ollama's cloud, and prompts on disk": {
      given: server("ollama/ollama", { env: { OLLAMA_DEBUG_LOG_REQUESTS: "1" } }),
      finds: [
        advisory(`${APP}.env[0]`, { message: "prompts to disk" }),
        advisory(`${APP}.env`, { message: "ollama.com" }),
      ],
    },
    "variables that cannot be seen": {
      given: server("vllm/vllm-openai", { envFrom: [{ secretRef: { name: "vllm" } }] }),
      finds: undetermined(`${APP}.env`),
    },
  },
});
