import type { Field } from "../../../lib/util/field";
import { containersOf, volumeSourceOf, type Pod } from "../../../lib/kubernetes/pods";
import { pick } from "../../engine/finding-value";
import type { Rule } from "../../engine/rule";

const REFUSED_FROM = 34;

/** The keys by which a reference names its object. */
const NAMING_KEYS = [
  ...["name", "key", "secretName", "claimName", "driver", "endpoints", "signerName", "audience"],
  ...["resourceClaimName", "resourceClaimTemplateName"],
];

export const staticPodApiReference: Rule = {
  id: "static-pod-api-reference",
  docs: {
    summary: "A static pod refers to no API object.",
    why:
      "From 1.34 the kubelet discards a static pod that names a Secret, a ConfigMap, a service account, a claim or " +
      "any volume that needs the API server, even as `optional`. No mirror pod appears, so nothing shows that it " +
      "is missing. 1.37 deleted the feature gate that turned this off. Mandatory, for targets from 1.34.",
    fix: "Put the data in a file on the node and mount it with hostPath, or run the pod from a DaemonSet.",
    dora: "Art. 7, 8(3) and 9(4)(f); RTS Art. 17(1)(h)",
  },
  create: ({ target }, context) => ({
    pod(pod) {
      if (!pod.mayBeStatic || target < REFUSED_FROM) return;
      for (const [field, what] of referencesOf(pod)) {
        context.report(field, {
          severity: "breaking",
          message: `This static pod refers to ${what}. From 1.34 the kubelet discards such a pod, and 1.37 has no way to allow it.`,
          fix: "Read the data from a file on the node through hostPath, or run the pod from a DaemonSet.",
          value: pick(field, NAMING_KEYS),
        });
      }
    },
  }),
};

const SECRET = "a Secret";
const CONFIG_MAP = "a ConfigMap";
const CLAIM = "a PersistentVolumeClaim";

const VOLUMES = new Map([
  ["secret", SECRET],
  ["azureFile", SECRET],
  ["configMap", CONFIG_MAP],
  ["persistentVolumeClaim", CLAIM],
  ["ephemeral", CLAIM],
  ["csi", "a CSIDriver"],
  ["glusterfs", "Endpoints"],
]);

const PROJECTIONS = new Map([
  ["secret", SECRET],
  ["configMap", CONFIG_MAP],
  ["serviceAccountToken", "a ServiceAccount"],
  ["clusterTrustBundle", "a ClusterTrustBundle"],
  ["podCertificate", "a pod certificate"],
]);

type Reference = readonly [Field, string];

function referencesOf(pod: Pod): Reference[] {
  const { spec } = pod;
  // Kubernetes uses the deprecated `serviceAccount` when `serviceAccountName` is empty.
  const account = [spec.get("serviceAccountName"), spec.get("serviceAccount")].find((name) => name.text());
  return [
    ...(account ? [[account, "a ServiceAccount"] as const] : []),
    ...spec
      .get("resourceClaims")
      .items()
      .map((claim): Reference => [claim, "a ResourceClaim"]),
    ...spec
      .get("imagePullSecrets")
      .items()
      .flatMap((secret) => named(secret, SECRET)),
    ...containersOf(pod).flatMap(environmentReferences),
    ...spec.get("volumes").items().flatMap(volumeReferences),
  ];
}

function environmentReferences(container: Field): Reference[] {
  return [
    ...container
      .get("env")
      .items()
      .flatMap((variable) => [
        ...named(variable.get("valueFrom", "secretKeyRef"), SECRET),
        ...named(variable.get("valueFrom", "configMapKeyRef"), CONFIG_MAP),
      ]),
    ...container
      .get("envFrom")
      .items()
      .flatMap((source) => [
        ...named(source.get("secretRef"), SECRET),
        ...named(source.get("configMapRef"), CONFIG_MAP),
      ]),
  ];
}

function volumeReferences(volume: Field): Reference[] {
  const source = volumeSourceOf(volume);
  if (!source) return [];
  if (source.key !== "projected") return [...ofType(source, VOLUMES), ...named(source.get("secretRef"), SECRET)];
  return source
    .get("sources")
    .items()
    .flatMap((item) => item.entries().flatMap((entry) => ofType(entry, PROJECTIONS)));
}

function ofType(source: Field, types: ReadonlyMap<string, string>): Reference[] {
  const what = types.get(String(source.key));
  return what && source.isPresent ? [[source, what]] : [];
}

/** An unknown name counts as a reference too, whatever its value turns out to be. */
function named(reference: Field, what: string): Reference[] {
  const name = reference.get("name");
  return reference.isPresent && (name.isUnknown || name.scalar()) ? [[reference, what]] : [];
}
