import { QdrantPort } from "../../../kubernetes/ai/qdrant";

/** Where the sidecar takes an agent's calls to the gateway. 8080 is often the agent's own. */
export const GATEWAY_LOCAL_PORT = 14200;

const GATEWAY = `http://127.0.0.1:${GATEWAY_LOCAL_PORT}`;

export const AGENT_ENV = {
  OPENAI_BASE_URL: `${GATEWAY}/v1`,
  // Clients insist on one. The pod's certificate is what counts.
  OPENAI_API_KEY: "unused",
  MCP_GATEWAY_URL: `${GATEWAY}/mcp`,
  // Tracing sends prompts to LangSmith. With no egress it could only fail.
  LANGSMITH_TRACING: "false",
  LANGCHAIN_TRACING_V2: "false",
};

export const VECTOR_ENV = { QDRANT_URL: `http://127.0.0.1:${QdrantPort.rest}` };
