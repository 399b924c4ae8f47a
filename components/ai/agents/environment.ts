import { QdrantPort } from "../../../lib/contracts/ai/qdrant";

/** The sidecar listens here for an agent's calls to the gateway. The agent itself often uses 8080. */
export const GATEWAY_LOCAL_PORT = 14200;

const GATEWAY = `http://127.0.0.1:${GATEWAY_LOCAL_PORT}`;

export const AGENT_ENV = {
  OPENAI_BASE_URL: `${GATEWAY}/v1`,
  // OpenAI's clients require a key, but the gateway identifies the agent by its pod certificate.
  OPENAI_API_KEY: "unused",
  MCP_GATEWAY_URL: `${GATEWAY}/mcp`,
  // Tracing sends prompts to LangSmith. With no egress it could only fail.
  LANGSMITH_TRACING: "false",
  LANGCHAIN_TRACING_V2: "false",
};

export const VECTOR_ENV = { QDRANT_URL: `http://127.0.0.1:${QdrantPort.rest}` };

export const RESERVED_VARIABLES = Object.keys({ ...AGENT_ENV, ...VECTOR_ENV });
