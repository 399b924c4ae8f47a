import type { JsonObject } from "../shared/proxy/bodies";
import { textsToEmbed } from "../shared/proxy/openai-fields";
import { invalid } from "../shared/proxy/refusal";
import type { Transfer } from "../shared/proxy/transfer";
import type { Ollama } from "./ollama";
import { modelIn, refuseOtherFields } from "./requests";

/** OpenAI's limit. */
const MAX_INPUTS = 2048;
/** Texts are sent in batches, so that each of Ollama's answers is small enough to parse. */
const BATCH_SIZE = 32;
/** Nine digits represent any 32-bit float exactly. */
const DIGITS = 9;

interface Embedded {
  readonly embeddings: number[][];
  readonly prompt_eval_count?: number;
}

export async function embed(fields: JsonObject, ollama: Ollama, transfer: Transfer): Promise<void> {
  const { dimensions, encoding_format: encoding, ...others } = fields;
  refuseOtherFields({ ...others, model: null, input: null });
  const [model, texts] = [modelIn(fields), textsToEmbed(fields)];
  if (texts.length > MAX_INPUTS) throw invalid("input", `must hold at most ${MAX_INPUTS} texts`);
  if (encoding != null && encoding !== "float" && encoding !== "base64") {
    throw invalid("encoding_format", "must be float or base64");
  }

  // Nothing is sent until all vectors are ready, because Ollama may refuse the last text.
  const vectors: Float32Array[] = [];
  let tokens = 0;
  for (let start = 0; start < texts.length; start += BATCH_SIZE) {
    const input = texts.slice(start, start + BATCH_SIZE);
    const answer = await ollama.call<Embedded>("/api/embed", { model, input, dimensions, truncate: false });
    const length = answer.embeddings[0]?.length ?? 0;
    if ((dimensions ?? length) !== length) throw invalid("dimensions", `must be from 1 to this model's ${length}`);
    vectors.push(...answer.embeddings.map((vector) => Float32Array.from(vector)));
    tokens += answer.prompt_eval_count ?? 0;
    await transfer.holdAnswer(vectors.length * length * Float32Array.BYTES_PER_ELEMENT);
  }

  transfer.response.writeHead(200, { "content-type": "application/json" });
  await transfer.write(`{"object":"list","model":${JSON.stringify(model)},"data":[`);
  for (const [index, vector] of vectors.entries()) {
    const embedding =
      encoding === "base64"
        ? Buffer.from(vector.buffer).toString("base64")
        : Array.from(vector, (number) => Number(number.toPrecision(DIGITS)));
    await transfer.write((index > 0 ? "," : "") + JSON.stringify({ object: "embedding", index, embedding }));
  }
  transfer.response.end(`],"usage":${JSON.stringify({ prompt_tokens: tokens, total_tokens: tokens })}}`);
}
