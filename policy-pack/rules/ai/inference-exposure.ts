import { ENGINE_PORTS } from "../../../lib/contracts/ai/gateway";
import { isLoopback, serverProgramOf, variablesOf, vllmFlagsOf } from "./shared/servers";
import type { Field } from "../../../lib/util/field";
import { exposes, ExposureIndex, isRoute, type Exposure } from "./shared/exposure-index";
import { UNKNOWN_ELSEWHERE, type Undetermined, type Outcome, type Rule } from "../../engine/rule";

type Engine = "vllm" | "ollama";

const OPEN_ROUTES = {
  vllm: "vLLM's key does not cover /invocations and other routes that run the model",
  ollama: "Ollama checks no caller, and has routes that replace or delete its models",
};

const EXPOSURE_MESSAGES: Readonly<Record<Exposure, string>> = {
  outside: "It can be reached from outside the cluster, by a Service or a port of its node",
  "internal-balancer": "A load balancer offers it to the company's network",
  ingress: "An ingress or a route leads to it",
  cluster: "It listens on the pod's own address",
};

const ADDRESS_ELSEWHERE: Undetermined = {
  undetermined: true,
  message: "The address that the server listens on is set where it cannot be read.",
  fix: "Give it in the container's own arguments or variables.",
  value: "address-elsewhere",
};

export const inferenceExposure: Rule = {
  id: "inference-exposure",
  docs: {
    summary: "vLLM and Ollama are reached only through something that checks the caller and the route.",
    why:
      "Ollama has no authentication, and vLLM's key leaves routes open that run the model. So a server passes only if " +
      "it listens on loopback, behind a proxy in its pod. Mandatory: one that does not, and that a NodePort, a public " +
      "load balancer, an external address or its node's network publishes. Good practice: any other that does not. " +
      "Servers are known by their images, and vLLM also by its command.",
    fix: "Use `VllmServer` or `OllamaServer` behind an `InferenceGateway`. Or bind the server to 127.0.0.1, behind a sidecar that allows exact methods and paths.",
    dora: "Art. 9(3)(b) and (4)(c); RTS Art. 13(a) and 21",
  },
  create(_settings, context) {
    const index = new ExposureIndex();
    return {
      understands: isRoute,
      concerns: exposes,
      object: (manifest) => index.add(manifest),
      container(container, pod) {
        const engine = serverProgramOf(container);
        if (engine !== "vllm" && engine !== "ollama") return;
        const isOpen = listensBeyondLoopback(engine, container);
        if (isOpen)
          context.defer(
            container,
            decide.bind(undefined, engine, index.exposureOf(container, pod, portsOf(engine, container))),
          );
        else if (isOpen === undefined && !container.hasUnknownsRead) context.report(container, ADDRESS_ELSEWHERE);
      },
    };
  },
};

/** Both images listen on every address unless they are told otherwise. */
function listensBeyondLoopback(engine: Engine, container: Field): boolean | undefined {
  const { given, isComplete } = engine === "vllm" ? vllmFlagsOf(container) : variablesOf(container);
  if (given.has("--headless") || given.has("--uds")) return false;
  const address = given.get(engine === "vllm" ? "--host" : "OLLAMA_HOST");
  if (!address) return isComplete || undefined;
  return address.value === undefined ? undefined : !isLoopback(address.value);
}

function portsOf(engine: Engine, container: Field): (string | number | undefined)[] {
  const given =
    engine === "vllm" ? vllmFlagsOf(container).given.get("--port") : variablesOf(container).given.get("OLLAMA_HOST");
  return [/(?:^|:)(\d+)$/.exec(given?.value ?? "")?.[1] ?? ENGINE_PORTS[engine]];
}

function decide(engine: Engine, exposureOf: () => Exposure | undefined): Outcome {
  const level = exposureOf();
  if (!level) return UNKNOWN_ELSEWHERE;
  return {
    severity: level === "outside" ? "breaking" : "practice",
    message: `${EXPOSURE_MESSAGES[level]}, and ${OPEN_ROUTES[engine]}.`,
    fix: "Bind it to 127.0.0.1 behind a sidecar that checks the caller and allows only the inference routes, as VllmServer and OllamaServer do.",
    value: { engine, reach: level },
  };
}
