import type { types } from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import { signerNameOf } from "../../lib/contracts/identity";
import { Label } from "../../lib/contracts/labels";
import { isDnsSubdomain } from "../../lib/kubernetes/names";
import { formatMinor } from "../../lib/kubernetes/version";
import { known, refuse } from "../core/arguments/schema";
import { text } from "../core/arguments/values";
import { requireFeature } from "../core/cluster-features";
import { containersOf, type Pod } from "./pod-args";
import { GROUP_READABLE } from "./volume";

/** Where every container of a pod with a `trustDomain` finds `credentials.pem` and `trust-bundle.pem`. */
export const IDENTITY_FOLDER = "/var/run/secrets/plimsoll";
const IDENTITY_VOLUME = "plimsoll-identity";

export const IDENTITY_MOUNT = { name: IDENTITY_VOLUME, mountPath: IDENTITY_FOLDER, readOnly: true };

export const trustDomainName = text(
  (name) => isDnsSubdomain(name) && name.includes("."),
  'the domain of a TrustDomain, such as "prod.example.com"',
);

/** The first release in which pod certificates and trust bundles are stable, and on by default. */
const FIRST_MINOR = 37;
/** How many releases a kubelet may be behind the API server. */
const KUBELET_SKEW = 3;
const OLD_KUBELETS = Array.from({ length: KUBELET_SKEW }, (_, index) =>
  formatMinor(FIRST_MINOR - KUBELET_SKEW + index),
);

export function buildIdentityVolume(trustDomain: pulumi.Input<string>): types.input.core.v1.Volume {
  const signerName = pulumi.output(trustDomain).apply(signerNameOf);
  const sources = [
    // The key and the chain share one file, so that a reader cannot get them from different rotations.
    { podCertificate: { signerName, keyType: "ECDSAP256", credentialBundlePath: "credentials.pem" } },
    // An empty selector matches every bundle of the signer. No selector would match none.
    { clusterTrustBundle: { signerName, labelSelector: {}, path: "trust-bundle.pem" } },
  ];
  return { name: IDENTITY_VOLUME, projected: { sources, defaultMode: GROUP_READABLE } };
}

/** Kubernetes has no label for a kubelet's version. `NotIn` keeps nodes without Plimsoll's label eligible. */
export function avoidOldKubelets(): types.input.core.v1.Affinity {
  const matchExpressions = [{ key: Label.kubeletVersion, operator: "NotIn", values: OLD_KUBELETS }];
  return {
    nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] } },
  };
}

export function checkIdentity(pod: Pod, context: z.RefinementCtx): void {
  if (pod.trustDomain === undefined) return;
  requirePodCertificates(pod, context);
  if (OLD_KUBELETS.includes(known(known(pod.nodeSelector)?.[Label.kubeletVersion]) ?? "")) {
    refuse(
      context,
      "conflict",
      ["nodeSelector", Label.kubeletVersion],
      `selects kubelets too old for trustDomain, so no pod would be scheduled: select ${formatMinor(FIRST_MINOR)} or later`,
    );
  }
  if (IDENTITY_VOLUME in pod.volumes) {
    refuse(
      context,
      "reserved",
      ["volumes", IDENTITY_VOLUME],
      "needs another name: this one is kept for the pod's certificate",
    );
  }
  for (const { path, container } of containersOf(pod)) {
    container.mounts.forEach((mount, index) => {
      if (!`${mount.path}/`.startsWith(`${IDENTITY_FOLDER}/`)) return;
      refuse(
        context,
        "reserved",
        [...path, "mounts", index, "path"],
        `must be outside ${IDENTITY_FOLDER}, which holds the certificate`,
      );
    });
  }
}

export function requirePodCertificates({ cluster }: Pick<Pod, "cluster">, context: z.RefinementCtx): void {
  // An earlier release can turn the gates on, but does not serve the API that the signer uses.
  if (cluster.minor < FIRST_MINOR) {
    const [current, needed] = [formatMinor(cluster.minor), formatMinor(FIRST_MINOR)];
    refuse(
      context,
      "unsupported-by-cluster",
      ["trustDomain"],
      `needs the pod certificates of Kubernetes ${needed}, and ${current} would silently drop the volume or leave it ` +
        `unsigned: upgrade to ${needed}, and say so in cluster.version`,
    );
    return;
  }
  for (const gate of ["PodCertificateRequest", "ClusterTrustBundle", "ClusterTrustBundleProjection"] as const) {
    requireFeature(cluster, gate, context, ["trustDomain"]);
  }
}
