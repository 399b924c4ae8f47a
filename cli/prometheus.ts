import { readFileSync } from "node:fs";
import { CannotRun } from "../policy-pack/cannot-run";

export interface Sample {
  readonly labels: Readonly<Record<string, string | undefined>>;
  readonly value: number;
}

interface Series {
  readonly metric: Sample["labels"];
  readonly value?: readonly [number, string];
  readonly values?: readonly (readonly [number, string])[];
}

interface Answer {
  readonly error?: string;
  readonly warnings?: readonly string[];
  readonly data?: { readonly result: readonly Series[] };
}

const PATIENCE_MS = 150_000;

/** Prometheus' HTTP API, or that of anything that answers PromQL as it does. */
export class Prometheus {
  private readonly headers: Record<string, string> = {};

  constructor(
    private readonly url: URL,
    tokenFile?: string,
  ) {
    if (tokenFile !== undefined) this.headers.authorization = `Bearer ${readFileSync(tokenFile, "utf8").trim()}`;
  }

  async query(query: string, atMs: number): Promise<Sample[]> {
    const result = await this.ask("query", { query, time: new Date(atMs).toISOString() });
    return result.map(({ metric, value }) => ({ labels: metric, value: Number(value?.[1]) }));
  }

  /** The moments, a step apart, at which each series exists. */
  async presence(query: string, from: Date, to: Date, stepSeconds: number) {
    const range = { start: from.toISOString(), end: to.toISOString(), step: String(stepSeconds) };
    const result = await this.ask("query_range", { query, ...range });
    return result.map(({ metric, values = [] }) => ({ labels: metric, timesMs: values.map(([at]) => at * 1000) }));
  }

  private async ask(route: string, parameters: Record<string, string>): Promise<readonly Series[]> {
    const { origin, pathname } = this.url;
    const response = await fetch(`${origin}${pathname.replace(/\/$/, "")}/api/v1/${route}`, {
      method: "POST",
      headers: this.headers,
      body: new URLSearchParams(parameters),
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch((error: unknown) => {
      // The error's own message may quote a header.
      const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      throw new CannotRun(`Cannot reach Prometheus at ${origin}: ${cause?.code ?? cause?.message ?? name}.`);
    });
    const { data, error, warnings = [] } = ((await response.json().catch(() => undefined)) ?? {}) as Answer;
    if (!data) {
      const hint = [401, 403].includes(response.status) ? "Give a token with --token-file." : "Check the address.";
      throw new CannotRun(`Prometheus at ${origin} answered ${response.status}. ${error ?? hint}`);
    }
    // A report from a part of the data would look like a whole one.
    if (warnings.length > 0) throw new CannotRun(`Prometheus' answer may be partial: ${warnings.join("; ")}`);
    return data.result;
  }
}
