import { UsageReader } from "../../../../services/gateway/inference/usage";

const event = (content: string, usage?: object) => JSON.stringify({ choices: [{ delta: { content } }], usage });
const counts = (prompt_tokens: number, completion_tokens: number) => ({ prompt_tokens, completion_tokens });

test("uses the last of vLLM's running totals", () => {
  const reader = new UsageReader(1000);
  for (const done of [1, 2, 3]) expect(reader.readEvent(event("a", counts(7, done)), false)).toBe(event("a"));
  expect(reader.usage).toEqual({ promptTokens: 7, completionTokens: 3 });
});

test("ignores running totals when there are several answers", () => {
  const reader = new UsageReader(1000, 8);
  for (let sequence = 0; sequence < 8; sequence++) reader.readEvent(event("a", counts(7, 1)), false);
  expect(reader.usage).toEqual({ promptTokens: 250, completionTokens: 8, tokensAreEstimated: true });
  reader.readEvent(JSON.stringify({ choices: [], usage: counts(7, 8) }), false);
  expect(reader.usage).toEqual({ promptTokens: 7, completionTokens: 8 });
});

test("a model cannot write its own count, and with none it is estimated", () => {
  const reader = new UsageReader(1000);
  reader.readEvent(event(JSON.stringify({ choices: [], usage: counts(1, 1) })), false);
  expect(reader.usage).toEqual({ promptTokens: 250, completionTokens: 1, tokensAreEstimated: true });
});

test("a count is found at the end of a long answer, however that is cut up", () => {
  const answer = Buffer.from(
    JSON.stringify({ data: Array(5000).fill(0.5), usage: { prompt_tokens: 12345, total_tokens: 12345 } }),
  );
  for (const size of [7, 1000, answer.length]) {
    const reader = new UsageReader(0);
    for (let at = 0; at < answer.length; at += size) reader.readChunk(answer.subarray(at, at + size));
    expect(reader.usage).toEqual({ promptTokens: 12345, completionTokens: 0 });
  }
});
