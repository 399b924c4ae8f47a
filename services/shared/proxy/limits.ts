import { setFlagsFromString } from "node:v8";
import { capacityOf } from "../../../lib/contracts/ai/proxy-capacity";
import { FairPool } from "./fair-pool";

export interface LimitSettings {
  readonly memoryLimitBytes: number;
  readonly maxRequestBytes: number;
  readonly idleTimeoutSeconds: number;
}

/** The limits that all requests of one process share. */
export interface Limits extends LimitSettings {
  readonly requests: FairPool;
  readonly bodyBytes: FairPool;
  readonly largeAnswers: FairPool;
}

export function applyLimits({ memoryLimitBytes, maxRequestBytes, idleTimeoutSeconds }: LimitSettings): Limits {
  // By default, V8 lets the heap grow to several times its live size before it collects garbage.
  setFlagsFromString("--heap-growing-percent=20");
  const { requests, bodyBytes, largeAnswers } = capacityOf(memoryLimitBytes);
  return {
    ...{ memoryLimitBytes, maxRequestBytes, idleTimeoutSeconds },
    requests: new FairPool(requests),
    bodyBytes: new FairPool(bodyBytes),
    largeAnswers: new FairPool(largeAnswers),
  };
}
