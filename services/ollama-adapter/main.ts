// Ollama's OpenAI routes always truncate a prompt to fit the context, and only its native routes can turn that off.
// This sidecar therefore serves the OpenAI routes by calling the native ones.
import { once } from "node:events";
import { createServer } from "node:http";
import { parseArgs } from "node:util";
import { INFERENCE_PATHS, ON_BEHALF_OF_HEADER } from "../../lib/contracts/ai/gateway";
import { OLLAMA_ADAPTER_LIMITS } from "../../lib/contracts/ai/proxy-capacity";
import { CALLER_HEADER } from "../../lib/contracts/identity";
import { messageOf } from "../../lib/util/errors";
import { listen, LOOPBACK } from "../shared/listen";
import { log } from "../shared/log";
import { readBody } from "../shared/proxy/bodies";
import { applyLimits } from "../shared/proxy/limits";
import { refuseWhatOllamaIgnores } from "../shared/proxy/openai-fields";
import { Refusal, sendJson } from "../shared/proxy/refusal";
import { Transfer } from "../shared/proxy/transfer";
import { Upstream } from "../shared/proxy/upstream";
import { runService } from "../shared/run-service";
import { chat, complete } from "./answers";
import { embed } from "./embeddings";
import { Ollama } from "./ollama";

const HANDLERS = { "/v1/chat/completions": chat, "/v1/completions": complete, "/v1/embeddings": embed };

runService(async (stopping) => {
  const { values: flags } = parseArgs({ options: { port: { type: "string" }, ollama: { type: "string" } } });
  if (!flags.port || !flags.ollama) throw new Error("Usage: ollama-adapter.js --port=PORT --ollama=HOST:PORT");
  const upstream = new Upstream(`http://${flags.ollama}`);
  const limits = applyLimits(OLLAMA_ADAPTER_LIMITS);

  const server = createServer((request, response) => {
    const transfer = new Transfer(request, response, limits);
    serve(transfer, new Ollama(upstream, transfer))
      .catch((error: unknown) => transfer.refuse(transfer.abortedBy ?? refusalFor(error)))
      .finally(() => transfer.close());
  });
  log("started", { port: await listen(server, { host: LOOPBACK, port: Number(flags.port) }) });
  // A sidecar is stopped after Ollama, so no request is left to drain.
  if (!stopping.aborted) await once(stopping, "abort");
});

async function serve(transfer: Transfer, ollama: Ollama): Promise<void> {
  const { method = "", url = "", headers } = transfer.request;
  const path = url.replace(/\?.*/s, "");
  const route = `${method} ${path}`;
  if (route === "GET /healthz") return sendJson(transfer.response, 200, {});
  // Probes are not counted, so that a busy server is not restarted.
  if (route === "GET /api/version") return sendJson(transfer.response, 200, await ollama.call(path));

  transfer.open([headers[CALLER_HEADER.toLowerCase()], headers[ON_BEHALF_OF_HEADER]].join(" "));
  if (route === "GET /v1/models") return sendJson(transfer.response, 200, await ollama.call(path));
  const inference = INFERENCE_PATHS.find((one) => route === `POST ${one}`);
  if (!inference) throw new Refusal(404, "unknown_route", "This server has only the OpenAI routes for inference.");
  const { body } = await readBody(transfer);
  await HANDLERS[inference](refuseWhatOllamaIgnores(inference, body), ollama, transfer);
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  log("error", { message: messageOf(error) });
  return new Refusal(502, "upstream_failed", "Ollama failed. Its pod's log says why.");
}
