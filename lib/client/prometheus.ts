import { readFileSync } from "node:fs";
import { UsageError } from "../util/errors";

export interface Sample {
  readonly labels: Readonly<Record<string, string | undefined>>;
  readonly value: number;
}

interface Series {
  readonly metric: Sample["labels"];
  readonly value?: readonly [number, string];
  readonly values?: readonly (readonly [number, string])[];
}

interface QueryResponse {
  readonly error?: string;
  readonly warnings?: readonly string[];
  readonly data?: { readonly result: readonly Series[] };
}

const TIMEOUT_MS = 150_000;

/** A client of Prometheus' HTTP API, or of a compatible server. */
export class Prometheus {
  private readonly headers: Record<string, string> = {};

  constructor(
    private readonly url: URL,
    tokenFile?: string,
  ) {
    if (tokenFile !== undefined) this.headers.authorization = `Bearer ${readFileSync(tokenFile, "utf8").trim()}`;
  }

  async query(query: string, atMs: number): Promise<Sample[]> {
    const result = await this.request("query", { query, time: new Date(atMs).toISOString() });
    return result.map(({ metric, value }) => ({ labels: metric, value: Number(value?.[1]) }));
  }

  /** Returns the times, `stepSeconds` apart, at which each series has a value. */
  async presence(query: string, from: Date, to: Date, stepSeconds: number) {
    const range = { start: from.toISOString(), end: to.toISOString(), step: String(stepSeconds) };
    const result = await this.request("query_range", { query, ...range });
    return result.map(({ metric, values = [] }) => ({ labels: metric, timesMs: values.map(([at]) => at * 1000) }));
  }

  private async request(route: string, parameters: Record<string, string>): Promise<readonly Series[]> {
    const { origin, pathname } = this.url;
    const response = await fetch(`${origin}${pathname.replace(/\/$/, "")}/api/v1/${route}`, {
      method: "POST",
      headers: this.headers,
      body: new URLSearchParams(parameters),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: unknown) => {
      // The error's message is left out, because it may quote the authorization header.
      const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      throw new UsageError(`Cannot reach Prometheus at ${origin}: ${cause?.code ?? cause?.message ?? name}.`);
    });
    const { data, error, warnings = [] } = ((await response.json().catch(() => undefined)) ?? {}) as QueryResponse;
    if (!data) {
      const hint = [401, 403].includes(response.status) ? "Give a token with --token-file." : "Check the address.";
      throw new UsageError(`Prometheus at ${origin} answered ${response.status}. ${error ?? hint}`);
    }
    // A report from partial data would look complete.
    if (warnings.length > 0) throw new UsageError(`Prometheus' answer may be partial: ${warnings.join("; ")}`);
    return data.result;
  }
}
