/** How early a namespace's pods with GPUs come in the scheduler's queue. */
export const GpuTier = { Low: "low", Standard: "standard", High: "high" } as const;
export type GpuTier = (typeof GpuTier)[keyof typeof GpuTier];

/** The priority of each tier. The lowest equals that of a pod with no priority class. */
export const PRIORITY_OF: Readonly<Record<GpuTier, number>> = { low: 0, standard: 1000, high: 100_000 };

/** The key of a GpuQuarantine's taint. */
export const QUARANTINE = "plimsoll/quarantine";

export const VISIBLE_DEVICES = "NVIDIA_VISIBLE_DEVICES";
/** The values of that variable with which NVIDIA's runtime adds no GPU. */
export const NO_VISIBLE_DEVICES = ["", "none", "void"];

const PER_CLASS = ".deviceclass.resource.k8s.io/devices";

/** The key under which a ResourceQuota counts the devices of a class. */
export function quotaKeyOf(deviceClass: string): string {
  return deviceClass + PER_CLASS;
}

export function classOfQuotaKey(key: string): string | undefined {
  return key.endsWith(PER_CLASS) ? key.slice(0, -PER_CLASS.length) : undefined;
}
