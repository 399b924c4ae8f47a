import type { IncomingMessage } from "node:http";
import {
  InferenceEngine,
  ON_BEHALF_OF_HEADER,
  type GatewaySettings,
  type InferencePath,
} from "../../../lib/contracts/ai/gateway";
import { isMap } from "../../../lib/util/field";
import { parseJson } from "../../../lib/util/json";
import { readBody, type JsonObject } from "../../shared/proxy/bodies";
import { enforceRateLimit, recordTokens, enforceTokenBudget } from "../budgets";
import type { SharedCounters } from "../counters";
import { ALLOWED, type RequestContext } from "../request-context";
import { metrics } from "../metrics";
import { CONTEXT_EXCEEDED, refuseWhatOllamaIgnores } from "../../shared/proxy/openai-fields";
import { invalid, Refusal, sendJson, truncated } from "../../shared/proxy/refusal";
import { relayEvents } from "../../shared/proxy/relay";
import { CANCELLED, type Transfer } from "../../shared/proxy/transfer";
import type { Hmac } from "../hmac";
import { isEventStream, readAnswer, Upstream } from "../../shared/proxy/upstream";
import { validateFields, sequencesIn } from "./fields";
import { UsageReader } from "./usage";

const MAX_ERROR_LENGTH = 2 ** 16;

/** Serves the OpenAI-compatible routes. */
export class Models {
  private readonly servers;

  constructor(
    private readonly settings: GatewaySettings,
    private readonly counters: SharedCounters,
    private readonly hmac: Hmac,
  ) {
    const connected = Object.entries(settings.models).map(
      ([name, model]) => [name, { ...model, name, upstream: new Upstream(`http://127.0.0.1:${model.port}`) }] as const,
    );
    this.servers = new Map(connected);
  }

  list({ caller, response, audit }: RequestContext): void {
    audit.decision = ALLOWED;
    const data = caller.models.map((id) => ({ id, object: "model", created: 0, owned_by: this.settings.name }));
    sendJson(response, 200, { object: "list", data });
  }

  async infer(context: RequestContext, path: InferencePath): Promise<void> {
    const { caller, audit, transfer } = context;
    const { model, answering, wantsUsage, reader } = await this.forward(context, path);
    const stopTimer = metrics.firstByte.startTimer({ model });
    let wasServed = false;
    try {
      const answer = await answering;
      if (answer.statusCode !== 200) throw await refusalIn(answer, transfer);
      wasServed = true;
      // The server has read the body by now.
      if (!this.settings.auditPrompts) transfer.release("bodyBytes");
      answer.once("readable", () => stopTimer());
      await relayAnswer(answer, context, reader, wantsUsage);
    } finally {
      if (wasServed || transfer.abortedBy === CANCELLED) {
        const { promptTokens, completionTokens } = Object.assign(audit, reader.usage);
        recordTokens(caller, this.counters, promptTokens + completionTokens);
        metrics.tokens.inc({ caller: caller.name, model, kind: "prompt" }, promptTokens);
        metrics.tokens.inc({ caller: caller.name, model, kind: "completion" }, completionTokens);
      }
    }
  }

  /** This is separate from `infer`, so that the request's body can be freed while the answer streams. */
  private async forward(context: RequestContext, path: InferencePath) {
    const { caller, audit, transfer } = context;
    enforceRateLimit(caller, this.counters);
    enforceTokenBudget(caller, this.counters);
    const { body, bytes } = await readBody(transfer, { isKept: this.settings.auditPrompts });
    const { name, engine, servedAs, upstream } = this.serverFor(body, context);
    const fields = validateFields(path, body, caller.maxOutputTokens);
    const isVllm = engine === InferenceEngine.Vllm;
    if (!isVllm) refuseWhatOllamaIgnores(path, body);
    if (this.settings.auditPrompts) audit.prompt = fields.messages ?? fields.prompt ?? fields.input;

    const outgoing = {
      ...fields,
      model: servedAs,
      // Running totals let the gateway count the tokens of a stream that is cut off.
      stream_options: fields.stream ? { include_usage: true, continuous_usage_stats: isVllm || undefined } : undefined,
      cache_salt: isVllm ? this.saltFor(caller.name, body) : undefined,
    };
    const headers = { "x-request-id": audit.id, ...(!isVllm && { [ON_BEHALF_OF_HEADER]: caller.name }) };
    audit.decision = ALLOWED;
    return {
      model: name,
      answering: upstream.send({ path, headers, body: outgoing }, transfer),
      wantsUsage: isMap(body.stream_options) && body.stream_options.include_usage === true,
      reader: new UsageReader(bytes, sequencesIn(fields)),
    };
  }

  /**
   * Derives the cache salt from the caller's name. A caller can separate its users, but cannot reach another's cache.
   */
  private saltFor(caller: string, { cache_salt: given }: JsonObject): string {
    if (given == null) return this.hmac("cache", caller);
    if (typeof given !== "string" || given === "") throw invalid("cache_salt", "must be text that is not empty");
    return this.hmac("cache", caller, given);
  }

  private serverFor({ model }: JsonObject, { caller, audit }: RequestContext) {
    if (typeof model !== "string") throw invalid("model", "is required");
    audit.model = truncated(model);
    const server = caller.models.includes(model) ? this.servers.get(model) : undefined;
    if (server) return server;
    const message = `This caller has no model "${audit.model}". It has: ${caller.models.join(", ") || "none"}.`;
    throw new Refusal(404, "model_not_found", message, { param: "model" });
  }
}

async function relayAnswer(answer: IncomingMessage, context: RequestContext, reader: UsageReader, wantsUsage: boolean) {
  const { response, transfer, audit } = context;
  if (isEventStream(answer)) {
    await relayEvents(answer, transfer, (data) => {
      if (data.startsWith('{"error"')) audit.failure = "upstream_failed";
      return reader.readEvent(data, wantsUsage);
    });
  } else {
    response.writeHead(200, { "content-type": "application/json" });
    for await (const chunk of answer as AsyncIterable<Buffer>) {
      reader.readChunk(chunk);
      await transfer.write(chunk);
    }
  }
  response.end();
}

/** A server's message about a bad request goes to the caller. Any other failure is only logged. */
async function refusalIn(answer: IncomingMessage, transfer: Transfer): Promise<Error> {
  const { statusCode: status = 0 } = answer;
  const text = await readAnswer(answer, transfer, MAX_ERROR_LENGTH);
  const body = parseJson(text);
  const { message, code } = isMap(body) && isMap(body.error) ? body.error : ({} as JsonObject);
  if (typeof message === "string" && [400, 413, 422].includes(status)) {
    return new Refusal(status, code === CONTEXT_EXCEEDED ? code : "rejected", message);
  }
  if (status === 429 || status === 503) return new Refusal(503, "overloaded", "The model is too busy. Try again.");
  // A JSON error body is left out, because it may quote the prompt.
  return new Error(`The model's server answered ${status}${body === undefined ? `: ${truncated(text)}` : ""}`);
}
