// What is asked of a live cluster before and after an upgrade. The evidence record holds these names, so they are API.

export const CHECKS = [
  "control-plane-version",
  "kubelet-versions",
  "nodes-ready",
  "cgroup-v2",
  "proxy-mode",
  "workloads",
  "metrics-api",
  "migrations",
] as const;

export interface Observation {
  readonly check: (typeof CHECKS)[number];
  /** How many things were looked at. */
  readonly examined: number;
  /** Those that are not as they should be, and those of which it could not be seen. */
  readonly failing: readonly string[];
  readonly unseen: readonly string[];
  /** Why nothing could be looked at. */
  readonly obstacle?: string;
}

export const RISKS = [
  "drain-webhook",
  "drain-budget",
  "stored-version",
  "add-on",
  "deprecated-call",
  "version-skew",
  "cgroup-v1",
  "tests",
  "not-inspected",
] as const;

export interface Risk {
  readonly kind: (typeof RISKS)[number];
  readonly subject: string;
  readonly detail: string;
}

export interface ClusterEvent {
  readonly time: string;
  readonly isWarning: boolean;
  readonly reason: string;
  /** Its kind and name. */
  readonly object: string;
  readonly count: number;
  /** Never put in the record: a probe's or a container's output may hold a secret. */
  readonly message?: string;
}
