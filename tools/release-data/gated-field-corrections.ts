import type { GatedField } from "../../lib/kubernetes/releases/gated-fields";

/** What a field's comment does not say, or says wrongly. `gates: []` leaves the field out. */
export interface Correction extends Pick<GatedField, "except" | "refused"> {
  readonly gates?: readonly string[];
  /** The field that took the place of a deleted one. */
  readonly replacedBy?: string;
}

const NOT_GATED: Correction = { gates: [] };

/** By Go type and JSON name. Each follows upstream's `dropDisabledFields` functions or its validation. */
export const CORRECTIONS: Readonly<Partial<Record<string, Correction>>> = {
  // The comment names no gate, or another.
  "Lifecycle.stopSignal": { gates: ["ContainerStopSignals"] },
  "PodSecurityContext.appArmorProfile": { gates: ["AppArmorFields"] },
  "SecurityContext.appArmorProfile": { gates: ["AppArmorFields"] },
  "VolumeProjection.podCertificate": { gates: ["PodCertificateRequest"] },

  // The gate concerns only some values, which GATED_VALUES lists, or what the field does.
  "Container.restartPolicy": NOT_GATED,
  "EphemeralContainer.restartPolicy": NOT_GATED,
  "HorizontalPodAutoscalerSpec.minReplicas": NOT_GATED,
  "PersistentVolumeClaimSpec.dataSource": NOT_GATED,
  "PersistentVolumeClaimSpec.dataSourceRef": NOT_GATED,
  "PersistentVolumeClaimSpec.resources": NOT_GATED,
  "PodFailurePolicyRule.action": NOT_GATED,

  // The whole kind needs the gate.
  "LeaseCandidateSpec.strategy": NOT_GATED,

  // New, and without a gate.
  "DeviceTaintSelector.all": NOT_GATED,

  // Dropping these values changes nothing.
  "PersistentVolumeClaimSpec.volumeAttributesClassName": { except: [""] },
  "PodSecurityContext.supplementalGroupsPolicy": { except: ["Merge"] },
  "PodSpec.hostUsers": { except: [true] },
  "RollingUpdateStatefulSetStrategy.maxUnavailable": { except: [1] },
  "SecurityContext.procMount": { except: ["Default"] },
  "TypedObjectReference.namespace": { except: [""] },
  "VolumeMount.recursiveReadOnly": { except: ["Disabled"] },

  // Here false is not the same as no value.
  "Container.hostCgroupNamespace": { except: [] },
  "EphemeralContainer.hostCgroupNamespace": { except: [] },

  "PodSpec.podNetwork": { except: ["Default"], refused: true },
  "SeccompProfile.oci": { refused: true },

  "PodResourceClaim.source": { replacedBy: "resourceClaimName or resourceClaimTemplateName" },
  "PodSpec.workloadRef": { replacedBy: "schedulingGroup" },
};
