import type { CallerSettings } from "../../lib/contracts/ai/gateway";
import { clusterClock } from "../../lib/client/clock";
import { HOUR, MINUTE, SECOND } from "../../lib/util/time";
import { counterOf, type Counter, type SharedCounters } from "./counters";
import { Refusal } from "../shared/proxy/refusal";

// These checks use the local counters, and never wait for the API server.

const tokensOf = ({ name }: CallerSettings) => counterOf(`${name} tokens`, 24 * HOUR);

/** Counts a request against the caller's rate limit, or refuses it. */
export function enforceRateLimit({ name, requestsPerMinute }: CallerSettings, counters: SharedCounters): void {
  const requests = counterOf(`${name} requests`, MINUTE);
  if (counters.valueOf(requests) >= requestsPerMinute) {
    throw quotaExceeded("rate_limit_exceeded", `${requestsPerMinute} requests a minute`, requests);
  }
  counters.add(requests, 1);
}

/** Token counts are known only afterwards, so requests that are open when the budget runs out can exceed it. */
export function enforceTokenBudget(caller: CallerSettings, counters: SharedCounters): void {
  const { tokensPerDay } = caller;
  if (tokensPerDay === undefined) return;
  const tokens = tokensOf(caller);
  if (counters.valueOf(tokens) >= tokensPerDay)
    throw quotaExceeded("insufficient_quota", `${tokensPerDay} tokens a day`, tokens);
}

export function recordTokens(caller: CallerSettings, counters: SharedCounters, tokens: number): void {
  counters.add(tokensOf(caller), tokens);
}

function quotaExceeded(code: string, limit: string, { endsAt }: Counter): Refusal {
  const message = `This caller has used its ${limit}. Try again at ${new Date(endsAt).toISOString()}.`;
  return new Refusal(429, code, message, { retryAfterSeconds: Math.ceil((endsAt - clusterClock.now()) / SECOND) });
}
