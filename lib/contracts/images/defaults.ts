export const QDRANT_VERSION = "1.20.3";

export const qdrantImage = (version: string) => `qdrant/qdrant:v${version}-unprivileged`;

/** The images that components run by default. Each is published by the software's own maker. */
export const DefaultImage = {
  /** Runs our services, which need nothing from it but `node` on PATH. */
  node: "node:24.24.0-trixie-slim",
  /** The sidecar needs no module but those built in. */
  nginx: "nginx:1.31.11-alpine-slim",
  vllm: "vllm/vllm-openai:v0.34.0",
  ollama: "ollama/ollama:0.40.18",
  qdrant: qdrantImage(QDRANT_VERSION),
  fluentBit: "docker.io/fluent/fluent-bit:5.1.5",
} as const;
