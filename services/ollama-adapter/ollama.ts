import type { IncomingMessage } from "node:http";
import { createInterface } from "node:readline";
import { isMap } from "../../lib/util/field";
import { parseJson } from "../../lib/util/json";
import { CONTEXT_EXCEEDED } from "../shared/proxy/openai-fields";
import { invalid, Refusal } from "../shared/proxy/refusal";
import type { Transfer } from "../shared/proxy/transfer";
import { readAnswer, type Upstream } from "../shared/proxy/upstream";

/** Matches the messages of Ollama's own runners, and of llama.cpp's server, which later versions use. */
const TOO_LONG = /exceeds (?:the )?(?:available |maximum |model's maximum )?context|longer than the context/i;

/** Calls Ollama's native API for one request. */
export class Ollama {
  constructor(
    private readonly upstream: Upstream,
    private readonly transfer: Transfer,
  ) {}

  /** Sends a POST, or a GET if there is no body. */
  async call<Answer extends object>(path: string, body?: object): Promise<Answer> {
    return JSON.parse(await readAnswer(await this.send(path, body), this.transfer)) as Answer;
  }

  /** Yields each line of a streamed answer. Throws unless the last line is `done`. */
  async *stream<Part extends { done: boolean }>(path: string, body: object): AsyncGenerator<Part> {
    const answer = await this.send(path, body);
    let isDone = false;
    try {
      for await (const line of createInterface(answer.setEncoding("utf8"))) {
        const part = JSON.parse(line) as Part;
        if ("error" in part) throw refusalOf(500, line);
        isDone = part.done;
        yield part;
      }
    } finally {
      answer.destroy();
    }
    if (!isDone) throw new Error("Ollama's stream ended before its answer did.");
  }

  private async send(path: string, body?: object): Promise<IncomingMessage> {
    const answer = await this.upstream.send({ method: body ? "POST" : "GET", path, headers: {}, body }, this.transfer);
    if (answer.statusCode === 200) return answer;
    throw refusalOf(answer.statusCode ?? 500, await readAnswer(answer, this.transfer));
  }
}

function refusalOf(status: number, text: string): Refusal {
  const body = parseJson(text);
  const message = isMap(body) && typeof body.error === "string" ? body.error : `Ollama answered ${status}.`;
  // Ollama answers this with 500, which clients would retry.
  if (message.includes("invalid JSON schema")) return invalid("response_format", "has a schema that Ollama cannot use");
  if (!TOO_LONG.test(message)) return new Refusal(status, status < 500 ? "rejected" : "upstream_failed", message);
  const advice = "Shorten it, or raise the server's contextLength if the model allows more.";
  return new Refusal(400, CONTEXT_EXCEEDED, `The input exceeds this model's maximum context length. ${advice}`);
}
