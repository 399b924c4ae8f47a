// The checks of a live cluster before and after an upgrade. The evidence record stores these names, so they are API.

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
  /** How many items the check examined. */
  readonly examined: number;
  /** The items that failed, and those whose state could not be read. */
  readonly failing: readonly string[];
  readonly unseen: readonly string[];
  /** Why the check could not run. */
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
  /** The object's kind and name. */
  readonly object: string;
  readonly count: number;
  /** The record never stores this, because a probe's or a container's output may hold a secret. */
  readonly message?: string;
}
