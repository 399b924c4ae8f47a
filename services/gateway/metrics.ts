import { Counter, Gauge, Histogram } from "prom-client";

const PREFIX = "plimsoll_gateway_";
const SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300];

/** Every label's value comes from the settings, so a caller cannot create new series. */
export const metrics = {
  requests: new Counter({
    name: `${PREFIX}requests_total`,
    help: "Requests that have ended, by what was decided and, if one was allowed, how it failed.",
    labelNames: ["caller", "decision", "failure"],
  }),
  open: new Gauge({ name: `${PREFIX}open_requests`, help: "Requests that have not ended." }),
  tokens: new Counter({
    name: `${PREFIX}tokens_total`,
    help: "Tokens that callers were charged.",
    labelNames: ["caller", "model", "kind"],
  }),
  firstByte: new Histogram({
    name: `${PREFIX}first_byte_seconds`,
    help: "From passing a request on to the first byte of the model's answer.",
    labelNames: ["model"],
    buckets: SECONDS,
  }),
  toolCalls: new Counter({
    name: `${PREFIX}tool_calls_total`,
    help: "Calls of granted tools that were passed on.",
    labelNames: ["caller", "server", "tool"],
  }),
  countsAreShared: new Gauge({
    name: `${PREFIX}counts_are_shared`,
    help: "Whether this replica reaches the counts of the others. While it does not, it enforces budgets alone.",
  }),
};
