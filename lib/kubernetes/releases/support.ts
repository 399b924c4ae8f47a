import { OLDEST_MINOR, type Minor } from "../version";

/** The last day on which upstream patches each minor. A managed service has dates of its own. */
const END_OF_SUPPORT: Readonly<Record<Minor, string>> = {
  30: "2025-07-15",
  31: "2025-11-11",
  32: "2026-02-28",
  33: "2026-06-28",
  34: "2026-10-27",
  35: "2027-02-28",
  36: "2027-06-28",
  37: "2027-10-28",
  // From upstream's policy of 14 months, which has ended each December release on 28 February.
  38: "2028-02-28",
};

/** How many minors a kubelet or kube-proxy may be behind the API server. */
export const MAX_NODE_SKEW = 3;

export const endOfSupport = (minor: Minor): string | undefined => END_OF_SUPPORT[minor];

/** `today` is YYYY-MM-DD. Undefined for a release whose date is not known yet. */
export function isSupported(minor: Minor, today: string): boolean | undefined {
  if (minor < OLDEST_MINOR) return false;
  const end = endOfSupport(minor);
  return end === undefined ? undefined : today <= end;
}
