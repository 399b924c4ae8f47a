import type { Component } from "../command-lines";
import type { Minor } from "../version";

/** A setting that takes one of a few values, and stops its component on any other. */
export interface Choice {
  readonly components: readonly Component[];
  readonly flag?: string;
  /** The same setting in the component's configuration file. */
  readonly field?: readonly [string, ...string[]];
  readonly values: readonly string[];
  /** It is read only while this flag is given. */
  readonly onlyWith?: string;
  /** It is not read while this flag, or the field beside it, is false. */
  readonly switchedOffBy?: { readonly flag: string; readonly field: string };
}

const CONTROL_PLANE = ["kube-apiserver", "kube-controller-manager", "kube-scheduler"] as const;
const AUDIT_VERSIONS = ["audit.k8s.io/v1"];

/** Settings that lost values in some release, or that are often mistyped. They follow each component's validation. */
export const CHOICES: readonly Choice[] = [
  { components: ["kube-apiserver"], flag: "storage-backend", values: ["etcd3"] },
  { components: ["kube-apiserver"], flag: "audit-log-version", values: AUDIT_VERSIONS, onlyWith: "audit-log-path" },
  {
    components: ["kube-apiserver"],
    flag: "audit-webhook-version",
    values: AUDIT_VERSIONS,
    onlyWith: "audit-webhook-config-file",
  },
  {
    components: ["kube-controller-manager", "kube-scheduler"],
    flag: "leader-elect-resource-lock",
    field: ["leaderElection", "resourceLock"],
    values: ["leases"],
    switchedOffBy: { flag: "leader-elect", field: "leaderElect" },
  },
  {
    components: [...CONTROL_PLANE, "kubelet"],
    flag: "tls-min-version",
    field: ["tlsMinVersion"],
    values: ["VersionTLS10", "VersionTLS11", "VersionTLS12", "VersionTLS13"],
  },
  {
    components: ["kubelet"],
    flag: "authorization-mode",
    field: ["authorization", "mode"],
    values: ["Webhook", "AlwaysAllow"],
  },
  {
    components: ["kubelet"],
    field: ["memorySwap", "swapBehavior"],
    values: ["NoSwap", "LimitedSwap", "WorkloadControlledSwap"],
  },
];

export const AUTHORIZATION_MODES = ["Node", "RBAC", "Webhook", "ABAC", "AlwaysAllow", "AlwaysDeny"];

/** The oldest release that a control-plane component can emulate. The flag came in 1.31. */
export function oldestEmulated(minor: Minor): Minor {
  return Math.max(31, minor - 3);
}
