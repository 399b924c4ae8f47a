import { availableParallelism } from "node:os";
import { Semaphore } from "async-mutex";

/** Rendering is bound by the processor, so Helm and kustomize share one limit. */
const slots = new Semaphore(availableParallelism());

/** `render` must not wait for another slot. */
export function withRenderSlot<Result>(render: () => Promise<Result>): Promise<Result> {
  return slots.runExclusive(render);
}

/** Go refuses this port before it opens a socket or looks up a name. */
const UNUSABLE_PROXY = "http://localhost:99999";

/**
 * Stops the downloads that reading the input did not foresee. Go uses no proxy for loopback addresses, so Helm can
 * still reach the discovery server.
 */
const OFFLINE = {
  HTTP_PROXY: UNUSABLE_PROXY,
  HTTPS_PROXY: UNUSABLE_PROXY,
  NO_PROXY: "",
  no_proxy: "",
  GIT_ALLOW_PROTOCOL: "none",
};

export function rendererEnvironment({ isOnline = false } = {}): NodeJS.ProcessEnv {
  // With Go's defaults, a run this short spends a third of its time on collecting garbage and on idle threads.
  return { GOGC: "400", GOMAXPROCS: "1", GIT_TERMINAL_PROMPT: "0", ...process.env, ...(isOnline ? {} : OFFLINE) };
}
