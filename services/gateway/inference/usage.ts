export interface Usage {
  readonly promptTokens: number;
  readonly completionTokens: number;
  readonly tokensAreEstimated?: true;
}

/** Servers put `usage` last but for a few short fields. */
const TAIL_BYTES = 4096;
const BYTES_PER_TOKEN = 4;

/*
 * Answers are searched and not parsed: some are many megabytes. A model cannot write these patterns, since the quotes
 * in its text are escaped.
 */
const PROMPT_TOKENS = /"prompt_tokens": ?(\d+)/;
const COMPLETION_TOKENS = /"completion_tokens": ?(\d+)/;
const NO_CHOICES = /"choices": ?\[\]/;

/** Finds a server's own count of tokens in its answer. */
export class UsageReader {
  private lastReport = "";
  private events = 0;
  private tail = Buffer.alloc(0);

  constructor(
    private readonly requestBytes: number,
    /** How many answers were asked for. */
    private readonly sequences = 1,
  ) {}

  /** Returns whether the event holds a count and nothing else. That one is of the whole request. */
  readEvent(data: string): boolean {
    this.events++;
    if (!data.includes('"prompt_tokens"')) return false;
    const isFinal = NO_CHOICES.test(data);
    // vLLM has a running total in every other event too, but only of that event's own sequence.
    if (isFinal || this.sequences === 1) this.lastReport = data;
    return isFinal;
  }

  readChunk(chunk: Buffer): void {
    this.tail = Buffer.concat([this.tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  /** With no report, it is estimated: a caller must not escape its budget by leaving before the end. */
  get usage(): Usage {
    const text = this.lastReport || this.tail.toString("latin1");
    const report = text.slice(Math.max(0, text.lastIndexOf('"usage"')));
    const [prompt, completion] = [PROMPT_TOKENS, COMPLETION_TOKENS].map((pattern) => pattern.exec(report)?.[1]);
    if (prompt !== undefined) return { promptTokens: Number(prompt), completionTokens: Number(completion ?? 0) };
    const promptTokens = Math.ceil(this.requestBytes / BYTES_PER_TOKEN);
    return { promptTokens, completionTokens: this.events, tokensAreEstimated: true };
  }
}
