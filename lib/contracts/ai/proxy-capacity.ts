// How the gateway and Ollama's adapter divide their memory.

const MIB = 2 ** 20;

/** The memory that Node.js and the program use with no request open. */
const IDLE_BYTES = 96 * MIB;
/** The buffers of a request whose caller has stopped reading a long answer. */
const BYTES_PER_REQUEST = 256 * 1024;
/** A body is copied several times while it is parsed and sent on. */
const BODY_COPIES = 4;

export interface Capacity {
  readonly requests: number;
  readonly bodyBytes: number;
  /** How many large responses or stream events can be held in memory at once. */
  readonly largeAnswers: number;
}

/** The capacity for all callers together. One caller gets at most half. */
export function capacityOf(memoryLimitBytes: number): Capacity {
  const usable = memoryLimitBytes - IDLE_BYTES;
  return {
    requests: Math.floor(usable / 2 / BYTES_PER_REQUEST),
    bodyBytes: Math.floor(usable / BODY_COPIES),
    largeAnswers: Math.max(1, Math.floor(usable / (100 * MIB))),
  };
}

/** The least memory, in MiB, with which a caller can send two requests of this size at once. */
export function minMebibytesFor(maxRequestBytes: number): number {
  return Math.ceil((IDLE_BYTES + 4 * BODY_COPIES * Math.max(maxRequestBytes, 2 * MIB)) / MIB);
}

/** The idle timeout equals the sidecar's, because a gateway in front applies its own. */
export const OLLAMA_ADAPTER_LIMITS = {
  memoryLimitBytes: 512 * MIB,
  maxRequestBytes: 24 * MIB,
  idleTimeoutSeconds: 3600,
};
