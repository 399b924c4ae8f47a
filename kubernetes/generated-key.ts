/** A key that a Job draws inside the cluster, so that Pulumi never sees it. */
export const GeneratedKey = {
  /** Where it is in its Secret. */
  field: "key",
  /** Where our programs find it. */
  variable: "PLIMSOLL_KEY",
  leastLength: 32,
} as const;
