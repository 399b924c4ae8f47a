// What the meter exports and `plimsoll gpu usage` reads back. These names are API.

export const METER_PORT = 9090;

export const MeterMetric = {
  devices: "plimsoll_gpu_claim_devices",
  costPerHour: "plimsoll_gpu_claim_cost_per_hour",
  isCurrent: "plimsoll_gpu_meter_current",
} as const;

/** No label is called `namespace`, because Prometheus renames that one when the target has it too. */
export const CLAIM_LABELS = ["claim_namespace", "claim", "claim_uid", "class", "cost_centre", "workload"] as const;

export interface Price {
  readonly amount: number;
  readonly currency: string;
}

/** Reads "2.5 EUR". */
export function parsePrice(text: string): Price | undefined {
  const [, amount, currency] = /^(\d+(?:\.\d+)?) ([A-Z]{3})$/.exec(text) ?? [];
  return currency === undefined ? undefined : { amount: Number(amount), currency };
}
