import { serverProgramOf, variablesOf, vllmFlagsOf, type GivenSettings } from "./shared/servers";
import {
  isTurnedOn,
  UNSAFE_VARIABLES,
  UNSAFE_VLLM_FLAGS,
  type UnsafeSetting,
} from "../../../lib/contracts/ai/unsafe-settings";
import type { Field } from "../../../lib/util/field";
import { namespaceOf } from "../../../lib/kubernetes/manifest";
import type { Pod } from "../../../lib/kubernetes/pods";
import { exposes, ExposureIndex } from "./shared/exposure-index";
import {
  breaking,
  notice,
  practice,
  type Outcome,
  type Problem,
  type Rule,
  type RuleContext,
  type Undetermined,
} from "../../engine/rule";

const TELEMETRY = practice("vLLM reports its hardware and model to its makers.", "Set VLLM_NO_USAGE_STATS to 1.");
const CLOUD = practice("A request for a cloud model would send its prompt to ollama.com.", "Set OLLAMA_NO_CLOUD to 1.");
const NO_PARSER = breaking("vLLM does not start with this flag alone.", "Add --tool-call-parser.");
const SERVICE_LINK = breaking(
  'A Service named "vllm" has Kubernetes set VLLM_PORT to an address in this pod, and vLLM does not start with that.',
  "Set enableServiceLinks: false.",
);
const SMALL_SHM = practice(
  "With several GPUs, NCCL fails on the 64 MB of /dev/shm that a container has by default.",
  "Mount an emptyDir with medium: Memory there.",
);
const STALE_CERTIFICATE = practice(
  "vLLM sees only the first renewal of a mounted certificate.",
  "Set WATCHFILES_FORCE_POLLING to true, or end TLS in a sidecar.",
);
const RAY = notice("The official image has had no Ray since 0.19.", "Use the mp backend, or an image that adds Ray.");

const FROM_ELSEWHERE: Undetermined = {
  undetermined: true,
  message: "Some of the server's variables come from another object, which is not read.",
  fix: "Set those that turn telemetry off in the container's own env.",
};

export const inferenceSettings: Rule = {
  id: "inference-settings",
  docs: {
    summary: "vLLM and Ollama run with no setting that opens them, leaks prompts, or keeps them from starting.",
    why:
      "Mandatory: vLLM's development mode, adapters loaded at run time, its tool server and gRPC; automatic tool choice " +
      'with no parser; and service links beside a Service named "vllm". Good practice: remote code, templates or media ' +
      "settings from a request, the profiler, pickles, local media, prompts in logs, vLLM's telemetry, Ollama's cloud " +
      "models, several GPUs with no /dev/shm, and a certificate reload that misses renewals. The Ray backend gets a notice.",
    fix: "Use `VllmServer` or `OllamaServer`, or change the setting as the finding says. A model that needs remote code needs an exception.",
    dora: "Art. 9(2) and (3); RTS Art. 11(2)(b) and (i)",
  },
  create(_settings, context) {
    const services = new ExposureIndex();
    const checkServiceLink = (namespace: string) => () =>
      services.hasServiceLink(namespace, "vllm") ? { ...SERVICE_LINK, value: true } : undefined;
    return {
      concerns: exposes,
      object: (manifest) => services.add(manifest),
      container(container, pod) {
        const engine = serverProgramOf(container);
        if (engine !== "vllm" && engine !== "ollama") return;
        const variables = variablesOf(container);
        for (const [name, setting] of variables.given) {
          const unsafe = Object.hasOwn(UNSAFE_VARIABLES, name) ? UNSAFE_VARIABLES[name] : undefined;
          if (unsafe && isTurnedOn(setting.value ?? ""))
            context.report(setting.field, { ...problemOf(unsafe), value: { given: setting.value } });
        }
        const env = container.get("env");
        if (engine === "ollama") return context.report(env, unlessOn(variables, ["OLLAMA_NO_CLOUD"], CLOUD));

        context.report(
          env,
          unlessOn(variables, ["VLLM_NO_USAGE_STATS", "DO_NOT_TRACK", "VLLM_DO_NOT_TRACK"], TELEMETRY),
        );
        checkFlags(container, pod, variables, context);
        const links = pod.spec.get("enableServiceLinks");
        const namespace = namespaceOf(pod.owner);
        const getsLinks =
          (links.isAbsent || links.boolean()) && variables.isComplete && !variables.given.has("VLLM_PORT");
        if (getsLinks && namespace !== undefined) context.defer(links, checkServiceLink(namespace));
      },
    };
  },
};

function problemOf({ effect, opensServer }: UnsafeSetting): Problem {
  return (opensServer ? breaking : practice)(`This setting ${effect}.`, "Remove it.");
}

function unlessOn({ given, isComplete }: GivenSettings, names: string[], otherwise: Problem): Outcome {
  const values = names.flatMap((name) => given.get(name) ?? []).map(({ value }) => value);
  if (values.some((value) => isTurnedOn(value ?? ""))) return undefined;
  return { ...(isComplete && !values.includes(undefined) ? otherwise : FROM_ELSEWHERE), value: { unset: names[0] } };
}

/**
 * Only these flags' values are recorded. The field may be a whole script, and the word after a boolean flag may be a
 * secret.
 */
const TAKES_VALUE = /^(?:-tp|--(?:tensor-parallel-size|tool-server|grpc-port|allowed-local-media-path))$/;

function checkFlags(container: Field, pod: Pod, variables: GivenSettings, context: RuleContext): void {
  const { given, isComplete } = vllmFlagsOf(container);
  for (const [flag, { field, value }] of given) {
    const found = (problem: Problem) =>
      context.report(field, { ...problem, value: { flag, given: TAKES_VALUE.test(flag) ? value : undefined } });
    const unsafe = UNSAFE_VLLM_FLAGS[flag];
    if (unsafe) found(problemOf(unsafe));
    else if (flag === "--enable-auto-tool-choice" && isComplete && !given.has("--tool-call-parser")) found(NO_PARSER);
    else if (flag === "--enable-ssl-refresh")
      context.report(field, unlessOn(variables, ["WATCHFILES_FORCE_POLLING"], STALE_CERTIFICATE));
    else if (flag === "--distributed-executor-backend" && value === "ray") found(RAY);
    else if (
      ["--tensor-parallel-size", "-tp"].includes(flag) &&
      Number(value) > 1 &&
      !hasSharedMemory(container, pod)
    ) {
      found(SMALL_SHM);
    }
  }
}

function hasSharedMemory(container: Field, pod: Pod): boolean {
  const paths = container
    .get("volumeMounts")
    .items()
    .map((mount) => mount.get("mountPath").text());
  return (
    container.isPartial ||
    pod.spec.get("hostIPC").boolean() === true ||
    paths.some((path) => path?.replace(/\/$/, "") === "/dev/shm")
  );
}
