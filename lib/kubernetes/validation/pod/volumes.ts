import { UNKNOWN } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import {
  dnsLabel,
  dnsSubdomain,
  driverName,
  fileInVolume,
  fileMode,
  relativePath,
  tokenLifetime,
} from "../checks/formats";
import { claimTemplateMetadata } from "../checks/metadata";
import { atMostOneKept, exactlyOne, has, notIf } from "../checks/relations";
import { nonNegativeQuantity } from "../checks/resources";
import { labelSelector } from "../checks/selectors";
import { all, each, evenZero, fields, gated, needs, required, unique } from "../checks/structure";
import type { Check, Validation } from "../checks/validation";
import { byName, child, isEmpty, textOr } from "../checks/values";
import { pullPolicy } from "./container";
import { fieldReference, METADATA_PATHS, resourceReference } from "./env";
import { STORAGE_SOURCES } from "./storage-sources";
import { volumeClaimSpec } from "./volume-claim";

const file = { path: required(fileInVolume), mode: fileMode };
const keyItems = each(fields({ key: required(), ...file }));

const downwardItems = each(
  fields(
    {
      ...file,
      fieldRef: fieldReference([...METADATA_PATHS, "metadata.labels", "metadata.annotations"]),
      resourceFieldRef: all(resourceReference, needs("containerName")),
    },
    exactlyOne("fieldRef", "resourceFieldRef"),
  ),
);

const PROJECTION_GATES = {
  clusterTrustBundle: "ClusterTrustBundleProjection",
  podCertificate: "PodCertificateRequest",
};
const CERTIFICATE_FILES = ["credentialBundlePath", "keyPath", "certificateChainPath"];

// The rules pod-certificate and trust-bundle report signers' names, and the other fields of a certificate.
const projections = {
  secret: fields({ name: required(), items: keyItems }),
  configMap: fields({ name: required(), items: keyItems }),
  downwardAPI: fields({ items: downwardItems }),
  serviceAccountToken: fields({ path: required(fileInVolume), expirationSeconds: evenZero(tokenLifetime) }),
  clusterTrustBundle: gated(
    PROJECTION_GATES.clusterTrustBundle,
    fields(
      { path: required(fileInVolume), labelSelector },
      exactlyOne("name", "signerName"),
      notIf("labelSelector", has("name")),
    ),
  ),
  podCertificate: gated(
    PROJECTION_GATES.podCertificate,
    fields(Object.fromEntries(CERTIFICATE_FILES.map((key) => [key, fileInVolume]))),
  ),
};

/** The API server does not compare a token's path with the others. */
const filesAreDistinct: Check = (sources, run) => {
  const seen = new Set<string>();
  const add = (path: unknown, ...keys: (string | number)[]) => {
    if (typeof path !== "string" || path === "") return;
    if (seen.has(path)) run.fail(keys, "Another source of this volume writes the same file.", "Change one path.");
    seen.add(path);
  };
  itemsOf(sources).forEach((source, at) => {
    for (const type of ["secret", "configMap", "downwardAPI"]) {
      const items = itemsOf(child(child(source, type), "items"));
      items.forEach((item, index) => add(child(item, "path"), at, type, "items", index, "path"));
    }
    if (run.context.isGateOn(PROJECTION_GATES.clusterTrustBundle))
      add(child(child(source, "clusterTrustBundle"), "path"), at, "clusterTrustBundle", "path");
    if (run.context.isGateOn(PROJECTION_GATES.podCertificate))
      for (const key of CERTIFICATE_FILES) add(child(child(source, "podCertificate"), key), at, "podCertificate", key);
  });
};

const imageReference = needs("reference");

const sources = {
  emptyDir: fields({ sizeLimit: nonNegativeQuantity }),
  persistentVolumeClaim: needs("claimName"),
  secret: fields({ secretName: required(), defaultMode: fileMode, items: keyItems }),
  configMap: fields({ name: required(), defaultMode: fileMode, items: keyItems }),
  downwardAPI: fields({ defaultMode: fileMode, items: downwardItems }),
  projected: fields({
    defaultMode: fileMode,
    sources: each(fields(projections, atMostOneKept(Object.keys(projections), PROJECTION_GATES)), filesAreDistinct),
  }),
  csi: fields({ driver: required(driverName), nodePublishSecretRef: fields({ name: required(dnsSubdomain) }) }),
  ephemeral: fields({
    volumeClaimTemplate: required(fields({ metadata: claimTemplateMetadata, spec: required(volumeClaimSpec) })),
  }),
  image: gated(
    "ImageVolume",
    all(fields({ pullPolicy }), (image, run) => {
      if (run.type.kind === "Pod" || run.context.target >= 37) imageReference(image, run);
    }),
  ),
  gitRepo: fields({ repository: required(), directory: relativePath }),
  ...STORAGE_SOURCES,
};

// A volume without a source becomes an emptyDir.
const ownVolumes = each(
  fields({ name: required(dnsLabel), ...sources }, atMostOneKept(Object.keys(sources), { image: "ImageVolume" })),
  unique("name"),
);

/** A StatefulSet's claim templates become volumes of its pods. Undefined if their names cannot be known. */
export function claimTemplatesOf({ type, object }: Validation): ReadonlyMap<string, unknown> | undefined {
  if (type.kind !== "StatefulSet") return NONE;
  const templates = child(object.spec, "volumeClaimTemplates");
  if (!Array.isArray(templates)) return isEmpty(templates) ? NONE : undefined;
  return byName(templates.map((template) => child(template, "metadata")));
}

const NONE = new Map<string, unknown>();

/** A claim template replaces the volume of the same name, which is then not validated. */
export const volumes: Check = (list, run) => {
  const replaced = claimTemplatesOf(run) ?? NONE;
  const kept = (volume: unknown) => (replaced.has(textOr(child(volume, "name")) ?? "") ? UNKNOWN : volume);
  ownVolumes(replaced.size === 0 ? list : itemsOf(list).map(kept), run);
};
