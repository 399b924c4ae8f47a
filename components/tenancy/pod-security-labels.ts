import * as pulumi from "@pulumi/pulumi";

/** Warnings and audit entries use the latest Pod Security version, so they show what enforcing it would refuse. */
export function podSecurityLabels(version: pulumi.Input<string>): Record<string, pulumi.Input<string>> {
  return {
    "pod-security.kubernetes.io/enforce": "restricted",
    "pod-security.kubernetes.io/enforce-version": pulumi.interpolate`v${version}`,
    "pod-security.kubernetes.io/warn": "restricted",
    "pod-security.kubernetes.io/warn-version": "latest",
    "pod-security.kubernetes.io/audit": "restricted",
    "pod-security.kubernetes.io/audit-version": "latest",
  };
}
