/** A key that a Job generates inside the cluster, so that Pulumi never sees it. */
export const GeneratedKey = {
  /** The key's field in its Secret. */
  field: "key",
  /** The environment variable from which the services read the key. */
  variable: "PLIMSOLL_KEY",
  minLength: 32,
} as const;
