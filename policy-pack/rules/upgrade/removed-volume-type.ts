import { FEATURE_GATES } from "../../../lib/kubernetes/releases/feature-gates";
import { IN_TREE_VOLUMES, type InTreeVolume } from "../../../lib/kubernetes/releases/volume-types";
import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf, isKind, nameOf } from "../../../lib/kubernetes/manifest";
import { volumeSourceOf } from "../../../lib/kubernetes/pods";
import { formatMinor } from "../../../lib/kubernetes/version";
import type { Outcome, Rule } from "../../engine/rule";
import { volumeSourceValue } from "../shared/volume-baseline-values";

const BY_FIELD = new Map(IN_TREE_VOLUMES.map((volume) => [volume.field, volume]));

export const removedVolumeType: Rule = {
  id: "removed-volume-type",
  docs: {
    summary: "No pod, PersistentVolume or StorageClass uses a volume plugin that the target has dropped.",
    why:
      "The API server still accepts these, so the fault shows only when an upgraded node cannot mount the volume and " +
      "the pod stays in ContainerCreating. Mandatory from the release that drops the plugin, and good practice " +
      "before it. A cloud disk plugin that now works only through its CSI driver is good practice to replace, and " +
      "is not reported when that CSIDriver is in the input.",
    fix: "Move the data to a volume of the CSI driver that the finding names. Replace gitRepo with an init container that clones into an emptyDir.",
    dora: "Art. 7, 8(7) and 9(4)(f); RTS Art. 10(4) and 17(1)(h)",
  },
  create({ target, cluster }, context) {
    const drivers = new Set<string | undefined>();

    function decide({ field, removed = Infinity, gate, migratedTo, instead }: InTreeVolume, value: unknown): Outcome {
      const fix = instead ?? `Use the CSI driver ${migratedTo ?? "of its vendor"}.`;
      if (migratedTo !== undefined) {
        const message = `This ${field} volume works only where the CSI driver ${migratedTo} is installed.`;
        return drivers.has(migratedTo) ? undefined : { severity: "practice", message, fix, value };
      }
      const isKeptOn = gate !== undefined && FEATURE_GATES.isEnabled(gate, target, cluster.featureGates);
      if (removed > target || isKeptOn)
        return { severity: "practice", message: `The ${field} volume type is deprecated.`, fix, value };
      return {
        severity: "breaking",
        message: `No node can mount a ${field} volume: it stopped working in ${formatMinor(removed)}.`,
        fix,
        value,
      };
    }

    function checkVolume(field: Field, volume: InTreeVolume | undefined): void {
      if (!volume || !field.isPresent) return;
      const value = volumeSourceValue(field);
      if (volume.migratedTo === undefined) context.report(field, decide(volume, value));
      else context.defer(field, decide.bind(undefined, volume, value));
    }

    return {
      pod({ spec }) {
        for (const volume of spec.get("volumes").items()) {
          const source = volumeSourceOf(volume);
          if (source) checkVolume(source, BY_FIELD.get(String(source.key)));
        }
      },
      concerns: anyKindOf(Kind.CSIDriver, Kind.PersistentVolume, Kind.StorageClass),
      object(manifest) {
        if (isKind(manifest, Kind.CSIDriver)) drivers.add(nameOf(manifest));
        else if (isKind(manifest, Kind.PersistentVolume)) {
          for (const source of manifest.root.get("spec").entries())
            checkVolume(source, BY_FIELD.get(String(source.key)));
        } else if (isKind(manifest, Kind.StorageClass)) {
          const provisioner = manifest.root.get("provisioner");
          const name = provisioner.text();
          checkVolume(
            provisioner,
            IN_TREE_VOLUMES.find((volume) => `kubernetes.io/${volume.provisioner ?? ""}` === name),
          );
        }
      },
    };
  },
};
