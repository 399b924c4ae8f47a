import { isMap } from "../../../lib/util/field";
import { parseJson } from "../../../lib/util/json";

export interface Usage {
  readonly promptTokens: number;
  readonly completionTokens: number;
  readonly tokensAreEstimated?: true;
}

/** Servers put `usage` at the end of an answer, followed by at most a few short fields. */
const TAIL_BYTES = 4096;
const BYTES_PER_TOKEN = 4;

/**
 * Answers are searched rather than parsed, because some have many megabytes. A model cannot forge these patterns,
 * because the quotes in its text are escaped.
 */
const PROMPT_TOKENS = /"prompt_tokens": ?(\d+)/;
const COMPLETION_TOKENS = /"completion_tokens": ?(\d+)/;

/** Reads the token counts that a server reports in its answer. */
export class UsageReader {
  private lastReport: unknown;
  private events = 0;
  private tail = Buffer.alloc(0);

  constructor(
    private readonly requestBytes: number,
    /** How many answers were asked for. */
    private readonly sequences = 1,
  ) {}

  /**
   * Returns the event as OpenAI would send it, or undefined to drop it. Usage is sent once, in a last event with no
   * choices, and only on request. Some clients add up the counts of all events, and others read choices[0] of each.
   */
  readEvent(data: string, wantsUsage: boolean): string | undefined {
    this.events++;
    const event = data.includes('"usage"') ? parseJson(data) : undefined;
    if (!isMap(event) || !isMap(event.usage)) return data;
    const isFinal = Array.isArray(event.choices) && event.choices.length === 0;
    // vLLM has a running total in every other event, but only of that event's own sequence.
    if (isFinal || this.sequences === 1) this.lastReport = event.usage;
    if (isFinal) return wantsUsage ? data : undefined;
    return JSON.stringify({ ...event, usage: wantsUsage ? null : undefined });
  }

  readChunk(chunk: Buffer): void {
    this.tail = Buffer.concat([this.tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  /** Usage that was not reported is estimated, so that a caller cannot evade its budget by disconnecting early. */
  get usage(): Usage {
    const text = this.lastReport ? JSON.stringify(this.lastReport) : this.tail.toString("latin1");
    const report = text.slice(Math.max(0, text.lastIndexOf('"usage"')));
    const [prompt, completion] = [PROMPT_TOKENS, COMPLETION_TOKENS].map((pattern) => pattern.exec(report)?.[1]);
    // Without the adapter, Ollama reports zeros until its last event.
    if (Number(prompt) > 0) return { promptTokens: Number(prompt), completionTokens: Number(completion ?? 0) };
    const promptTokens = Math.ceil(this.requestBytes / BYTES_PER_TOKEN);
    return { promptTokens, completionTokens: this.events, tokensAreEstimated: true };
  }
}
