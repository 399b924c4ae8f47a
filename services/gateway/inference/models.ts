import type { IncomingMessage } from "node:http";
import { InferenceEngine, type GatewaySettings, type InferencePath } from "../../../kubernetes/ai/gateway";
import { isMap } from "../../../kubernetes/field";
import { parseJson } from "../../../kubernetes/json";
import type { Bodies, JsonObject } from "../bodies";
import { admit, charge, requireTokens } from "../budgets";
import type { SharedCounters } from "../counters";
import { ALLOWED, type Exchange } from "../exchange";
import { metrics } from "../metrics";
import { invalid, Refusal, sendJson, shortened } from "../refusal";
import { relay, relayEvents } from "../relay";
import type { Seal } from "../seal";
import { isEventStream, readAnswer, Upstream } from "../upstream";
import { checkedFields, sequencesIn } from "./fields";
import { UsageReader } from "./usage";

const LONGEST_ERROR = 2 ** 16;

/** The OpenAI-compatible routes. */
export class Models {
  private readonly servers;

  constructor(
    private readonly settings: GatewaySettings,
    private readonly bodies: Bodies,
    private readonly counters: SharedCounters,
    private readonly seal: Seal,
  ) {
    const connected = Object.entries(settings.models).map(
      ([name, model]) => [name, { ...model, name, upstream: new Upstream(`http://127.0.0.1:${model.port}`) }] as const,
    );
    this.servers = new Map(connected);
  }

  list({ caller, response, audit }: Exchange): void {
    audit.decision = ALLOWED;
    const data = caller.models.map((id) => ({ id, object: "model", created: 0, owned_by: this.settings.name }));
    sendJson(response, 200, { object: "list", data });
  }

  async infer(exchange: Exchange, path: InferencePath): Promise<void> {
    const { caller, audit, cancelled } = exchange;
    const { model, answering, wantsUsage, reader } = await this.passOn(exchange, path);
    const stopTimer = metrics.firstByte.startTimer({ model });
    let wasServed = false;
    try {
      const answer = await answering;
      if (answer.statusCode !== 200) throw await refusalIn(answer);
      wasServed = true;
      answer.once("data", () => stopTimer());
      await relayAnswer(answer, exchange, reader, wantsUsage);
    } finally {
      if (wasServed || cancelled.aborted) {
        const { promptTokens, completionTokens } = Object.assign(audit, reader.usage);
        charge(caller, this.counters, promptTokens + completionTokens);
        metrics.tokens.inc({ caller: caller.name, model, kind: "prompt" }, promptTokens);
        metrics.tokens.inc({ caller: caller.name, model, kind: "completion" }, completionTokens);
      }
    }
  }

  /** Apart from `infer`, so that the request's body is not held for as long as its answer takes. */
  private async passOn(exchange: Exchange, path: InferencePath) {
    const { caller, audit, cancelled } = exchange;
    admit(caller, this.counters);
    requireTokens(caller, this.counters);
    const { body, bytes } = await this.bodies.read(exchange);
    const { name, engine, servedAs, upstream } = this.serverFor(body, exchange);
    const fields = checkedFields(path, body, caller.maxOutputTokens);
    if (this.settings.auditPrompts) audit.prompt = fields.messages ?? fields.prompt ?? fields.input;

    const outgoing = {
      ...fields,
      model: servedAs,
      stream_options: fields.stream ? { include_usage: true } : undefined,
      cache_salt: engine === InferenceEngine.Vllm ? this.seal("cache", caller.name) : undefined,
    };
    audit.decision = ALLOWED;
    return {
      model: name,
      answering: upstream.send({ path, headers: { "x-request-id": audit.id }, body: outgoing }, cancelled),
      wantsUsage: isMap(body.stream_options) && body.stream_options.include_usage === true,
      reader: new UsageReader(bytes, sequencesIn(fields)),
    };
  }

  private serverFor({ model }: JsonObject, { caller, audit }: Exchange) {
    if (typeof model !== "string") throw invalid("model", "is required");
    audit.model = shortened(model);
    const server = caller.models.includes(model) ? this.servers.get(model) : undefined;
    if (server) return server;
    const message = `This caller has no model "${audit.model}". It has: ${caller.models.join(", ") || "none"}.`;
    throw new Refusal(404, "model_not_found", message, { param: "model" });
  }
}

async function relayAnswer(answer: IncomingMessage, { response }: Exchange, reader: UsageReader, wantsUsage: boolean) {
  if (isEventStream(answer)) {
    // Many a client reads choices[0] of every event.
    await relayEvents(answer, response, (data) => (reader.readEvent(data) && !wantsUsage ? undefined : data));
  } else {
    response.writeHead(200, { "content-type": "application/json" });
    await relay(answer, response, (chunk: Buffer) => (reader.readChunk(chunk), chunk));
  }
  response.end();
}

/** What a server says of a bad request is for the caller. Any other failure is for the operator. */
async function refusalIn(answer: IncomingMessage): Promise<Error> {
  const { statusCode: status = 0 } = answer;
  const text = await readAnswer(answer, LONGEST_ERROR);
  const body = parseJson(text);
  const message = isMap(body) && isMap(body.error) ? body.error.message : undefined;
  if (typeof message === "string" && [400, 413, 422].includes(status)) return new Refusal(status, "rejected", message);
  if (status === 429 || status === 503) return new Refusal(503, "overloaded", "The model is too busy. Try again.");
  // A server's own error may quote the prompt.
  return new Error(`The model's server answered ${status}${body === undefined ? `: ${shortened(text)}` : ""}`);
}
