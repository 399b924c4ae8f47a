// The settings that InferenceGateway passes to the program in services/gateway.

export const GatewayPort = {
  /** The port for callers with a pod certificate. */
  identity: 8080,
  /** The port for callers with an API key, which come through an ingress. */
  key: 8443,
  status: 9090,
} as const;

/** The program that serves a model. */
export const InferenceEngine = { Vllm: "vllm", Ollama: "ollama" } as const;
export type InferenceEngine = (typeof InferenceEngine)[keyof typeof InferenceEngine];

export const ENGINE_PORTS = { vllm: 8000, ollama: 11434 } as const;

/** Names the original caller to Ollama's adapter, so that it can share its memory fairly among the callers. */
export const ON_BEHALF_OF_HEADER = "x-on-behalf-of";

export const INFERENCE_PATHS = ["/v1/chat/completions", "/v1/completions", "/v1/embeddings"] as const;
export type InferencePath = (typeof INFERENCE_PATHS)[number];

export interface GatewaySettings {
  readonly name: string;
  readonly namespace: string;
  readonly models: Readonly<Record<string, ModelSettings>>;
  readonly toolServers: Readonly<Record<string, ToolServerSettings>>;
  readonly callers: readonly CallerSettings[];
  readonly maxRequestBytes: number;
  readonly approvalSeconds: number;
  readonly auditPrompts: boolean;
  /** The container's memory limit, which determines how many requests may be open at once. */
  readonly memoryLimitBytes?: number;
  readonly idleTimeoutSeconds?: number;
  /** How long open requests may go on after SIGTERM. */
  readonly drainSeconds?: number;
}

/** The idle timeout equals the default timeout of OpenAI's clients. */
export const GATEWAY_DEFAULTS = { memoryLimitBytes: 512 * 2 ** 20, idleTimeoutSeconds: 600, drainSeconds: 110 };

export interface ModelSettings {
  /** The port on 127.0.0.1 at which the sidecar accepts requests for this model. */
  readonly port: number;
  readonly engine: InferenceEngine;
  readonly servedAs: string;
}

export interface ToolServerSettings {
  readonly url: string;
  readonly caCertificate?: string;
  /** The credential is the file `key` in a folder named after the server. Without a header it is a bearer token. */
  readonly credential?: { readonly key: string; readonly header?: string };
}

export interface CallerSettings {
  /** `<namespace>/<workload>`, or `key:<holder>`. */
  readonly name: string;
  readonly spiffeId?: string;
  readonly models: readonly string[];
  readonly tools: readonly ToolGrant[];
  readonly requestsPerMinute: number;
  readonly tokensPerDay?: number;
  readonly maxOutputTokens?: number;
}

export interface ToolGrant {
  readonly server: string;
  readonly tool: string;
  readonly needsApproval: boolean;
  readonly callsPerHour?: number;
}

/** Callers' names by the SHA-256, in hex, of each of their keys. */
export type KeyHashes = Readonly<Record<string, string>>;

/** The name of the ConfigMap in which a gateway's replicas share their usage counters. */
export function usageConfigMapNameOf(gateway: string): string {
  return `${gateway}-usage`;
}
