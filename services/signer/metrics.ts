import { Counter, Gauge, Histogram } from "prom-client";

/** These names are API: alerts and dashboards use them. */
export const metrics = {
  issued: new Counter({
    name: "plimsoll_signer_certificates_issued_total",
    help: "Certificates that this replica delivered.",
    labelNames: ["authority"],
  }),
  denied: new Counter({
    name: "plimsoll_signer_requests_denied_total",
    help: "Requests that this replica refused for good.",
    labelNames: ["reason"],
  }),
  pending: new Gauge({
    name: "plimsoll_signer_requests_pending",
    help: "Requests that have no answer yet. Every replica counts them all.",
    labelNames: ["reason"],
  }),
  oldestPending: new Gauge({
    name: "plimsoll_signer_oldest_pending_seconds",
    help: "How long this replica has known of the oldest request that has no answer.",
  }),
  wait: new Histogram({
    name: "plimsoll_signer_request_wait_seconds",
    help: "Time from seeing a request to answering it.",
    buckets: [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300],
  }),
  watchInterruptions: new Counter({
    name: "plimsoll_signer_watch_interruptions_total",
    help: "Times that listing or watching requests failed, and began again.",
  }),
  authorityUp: new Gauge({
    name: "plimsoll_signer_authority_up",
    help: "Whether the authority was sound when last loaded.",
    labelNames: ["authority"],
  }),
  authoritySigning: new Gauge({
    name: "plimsoll_signer_authority_signing",
    help: "Whether new certificates come from the authority.",
    labelNames: ["authority"],
  }),
  issuerExpiry: new Gauge({
    name: "plimsoll_signer_issuer_expiry_timestamp_seconds",
    help: "When the first certificate in the authority's chain expires.",
    labelNames: ["authority"],
  }),
};
