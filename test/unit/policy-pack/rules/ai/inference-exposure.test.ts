import { UNKNOWN } from "../../../../../lib/util/field";
import { inferenceExposure } from "../../../../../policy-pack/rules/ai/inference-exposure";
import { APP, server, service } from "../../support/ai";
import { object } from "../../support/objects";
import { advisory, mandatory, ruleTable, undetermined } from "../../support/rule-table";

const VLLM = "vllm/vllm-openai:v0.34.0";
const ollama = server("ollama/ollama:0.40.18");
const published = service({ type: "LoadBalancer" });
const backend = { service: { name: "api", port: { number: 80 } } };

ruleTable(inferenceExposure, {
  passing: {
    "vLLM on loopback, whatever leads to its pod": {
      given: [server(VLLM, { args: ["/models", "--host", "127.0.0.1"] }), published],
    },
    "Ollama on loopback": { given: [server("ollama/ollama", { env: { OLLAMA_HOST: "127.0.0.1:11434" } }), published] },
    "a rank that serves no HTTP": { given: server(VLLM, { args: ["/models", "--headless"] }) },
    "the images, used as clients": {
      given: [server("ollama/ollama", { args: ["pull", "llama3"] }), server(VLLM, { command: ["hf", "download"] })],
    },
    "programs with similar names": {
      given: [server("example.com/ollama-webui:1"), server("lmcache/vllm-router:1"), published],
    },
  },
  failing: {
    "Ollama behind a public load balancer": {
      given: [ollama, published],
      finds: mandatory(APP, { message: "Ollama checks no caller" }),
    },
    "vLLM with a key, on a NodePort": {
      given: [server(VLLM, { args: ["--api-key", "k"] }), service({ type: "NodePort" })],
      finds: mandatory(APP, { message: "does not cover /invocations" }),
    },
    "a port of the node": {
      given: server("ollama/ollama", { ports: [{ containerPort: 11434, hostPort: 11434 }] }),
      finds: mandatory(APP),
    },
    "vLLM in a script, in another image, through a mirror": {
      given: [
        server("mirror.example.com/serving:1", { command: ["sh", "-c", "exec vllm serve /m \\\n --host 0.0.0.0"] }),
        published,
      ],
      finds: mandatory(APP),
    },
    "an internal load balancer": {
      given: [
        ollama,
        service(
          { type: "LoadBalancer" },
          { annotations: { "service.beta.kubernetes.io/azure-load-balancer-internal": "true" } },
        ),
      ],
      finds: advisory(APP, { message: "company's network" }),
    },
    "an Ingress": {
      given: [
        ollama,
        service(),
        object("networking.k8s.io/v1", "Ingress", { spec: { rules: [{ http: { paths: [{ backend }] } }] } }),
      ],
      finds: advisory(APP, { message: "An ingress or a route" }),
    },
    "an HTTPRoute": {
      given: [
        ollama,
        service(),
        object("gateway.networking.k8s.io/v1", "HTTPRoute", { spec: { rules: [{ backendRefs: [{ name: "api" }] }] } }),
      ],
      finds: advisory(APP, { message: "An ingress or a route" }),
    },
    "a server that only the cluster reaches, beside another's load balancer": {
      given: [ollama, service({ type: "LoadBalancer", selector: { app: "shop" } })],
      finds: advisory(APP, { message: "the pod's own address" }),
    },
    "a load balancer for another container's port": {
      given: [ollama, service({ type: "LoadBalancer", ports: [{ port: 443, targetPort: 4180 }] })],
      finds: advisory(APP, { message: "the pod's own address" }),
    },
    "a load balancer for its port, from any address": {
      given: [
        ollama,
        service({ type: "LoadBalancer", ports: [{ port: 11434 }], loadBalancerSourceRanges: ["0.0.0.0/0"] }),
      ],
      finds: mandatory(APP),
    },
    "an address from a ConfigMap": {
      given: server("ollama/ollama", { envFrom: [{ configMapRef: { name: "ollama" } }] }),
      finds: undetermined(APP),
    },
    "a Service whose type is not known yet": { given: [ollama, service({ type: UNKNOWN })], finds: undetermined(APP) },
  },
});
