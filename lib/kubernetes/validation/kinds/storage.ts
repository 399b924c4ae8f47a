import { holdsUnknown, isMap } from "../../../util/field";
import { anyCaseQualifiedName, between, dnsLabel, dnsSubdomain, driverName, noBackstep } from "../checks/formats";
import { nonEmptyText, oneOf, qualifiedName, tokenLifetime } from "../checks/formats";
import { exactlyOne, has, requiredIf } from "../checks/relations";
import { positiveQuantity } from "../checks/resources";
import { nodeSelector } from "../checks/selectors";
import { all, anything, distinct, each, evenZero, fields, gated, mapOf, needs } from "../checks/structure";
import { noRepeats, required, unique, withSpec } from "../checks/structure";
import type { Check } from "../checks/validation";
import { child, textOr } from "../checks/values";
import { STORAGE_SOURCES } from "../pod/storage-sources";
import { accessModes, volumeClaimSpec, volumeMode } from "../pod/volume-claim";

export const persistentVolumeClaim = fields({ spec: required(volumeClaimSpec) });

const secretReference = fields({ name: required(dnsSubdomain), namespace: required(dnsLabel) });

const sources = {
  ...STORAGE_SOURCES,
  local: fields({ path: required(noBackstep) }),
  csi: fields({
    driver: required(driverName),
    volumeHandle: required(),
    controllerPublishSecretRef: secretReference,
    controllerExpandSecretRef: secretReference,
    nodePublishSecretRef: secretReference,
    nodeExpandSecretRef: secretReference,
  }),
};

const attributesClass = fields(
  { volumeAttributesClassName: evenZero(dnsSubdomain) },
  requiredIf("csi", has("volumeAttributesClassName")),
);

export const persistentVolume = withSpec(
  {
    ...sources,
    accessModes: required(accessModes),
    capacity: required(all(needs("storage"), mapOf(oneOf("storage"), positiveQuantity))),
    persistentVolumeReclaimPolicy: oneOf("Retain", "Delete", "Recycle"),
    storageClassName: dnsSubdomain,
    volumeMode: evenZero(volumeMode),
    nodeAffinity: fields({ required: required(nodeSelector) }),
  },
  exactlyOne(...Object.keys(sources)),
  requiredIf("nodeAffinity", has("local")),
  gated("VolumeAttributesClass", attributesClass),
);

const parameters = mapOf(nonEmptyText);

const topologyTerm = fields({
  matchLabelExpressions: required(
    each(fields({ key: required(qualifiedName), values: required(each(anything, noRepeats)) }), unique("key")),
  ),
});

export const storageClass = fields({
  provisioner: required(anyCaseQualifiedName),
  parameters,
  reclaimPolicy: oneOf("Delete", "Retain"),
  volumeBindingMode: evenZero(oneOf("Immediate", "WaitForFirstConsumer")),
  allowedTopologies: each(
    topologyTerm,
    distinct("requirements", (term) => (holdsUnknown(term) ? undefined : JSON.stringify(term))),
  ),
});

const someParameters: Check = (map, run) => {
  if (isMap(map) && Object.keys(map).length === 0) run.fail([], "The class has no parameters.", "Give at least one.");
};

export const volumeAttributesClass = fields({
  driverName: required(anyCaseQualifiedName),
  parameters: required(all(parameters, someParameters)),
});

export const csiDriver = fields({
  spec: fields({
    fsGroupPolicy: evenZero(oneOf("ReadWriteOnceWithFSType", "File", "None")),
    volumeLifecycleModes: each(oneOf("Persistent", "Ephemeral")),
    tokenRequests: each(
      fields({ expirationSeconds: evenZero(tokenLifetime) }),
      distinct("audience", (request) => textOr(child(request, "audience")), "audience"),
    ),
    nodeAllocatableUpdatePeriodSeconds: evenZero(gated("MutableCSINodeAllocatableCount", between(10))),
  }),
});
