/** The kind of mistake in an argument. Codes are stable between releases, and the wording of messages is not. */
export const FaultCode = {
  /** The argument is missing, or another argument needs it. */
  Required: "required",
  /** The component has no argument of this name. */
  UnknownArgument: "unknown-argument",
  /** The value has the wrong type, such as a string in place of a list. */
  InvalidType: "invalid-type",
  /** The value has the right type but the wrong form, or is empty. */
  InvalidValue: "invalid-value",
  /** A number, size or length is too small or too large. */
  OutOfRange: "out-of-range",
  /** An Output or a Promise was given where a plain value is needed. */
  NotKnownAtPreview: "not-known-at-preview",
  /** A secret would be stored in the cluster unencrypted. */
  SecretInClear: "secret-in-clear",
  /** The value is valid by itself, but contradicts another argument or has no effect beside it. */
  Conflict: "conflict",
  /** A name or a port that must be unique is repeated. */
  Duplicate: "duplicate",
  /** The value refers to something that the other arguments do not declare. */
  UnknownReference: "unknown-reference",
  /** The name, key, path or port belongs to Plimsoll, Kubernetes or Pulumi. */
  Reserved: "reserved",
  /** The cluster's version or feature gates do not allow the argument. */
  UnsupportedByCluster: "unsupported-by-cluster",
  /** The value would work, but would weaken security or risk data or availability. */
  Unsafe: "unsafe",
} as const;
export type FaultCode = (typeof FaultCode)[keyof typeof FaultCode];
