import { IN_TREE_VOLUMES } from "../../../../lib/kubernetes/releases/volume-types";
import { textOf } from "../../../../lib/util/field";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { anyKindOf, isKind, type Manifest } from "../../../../lib/kubernetes/manifest";
import { SetMultimap } from "../../../../lib/util/multimap";

const WITHOUT_LABEL = "no label";
const WITH_LABEL = "label";
export const describesStorage = anyKindOf(
  Kind.PersistentVolumeClaim,
  Kind.PersistentVolume,
  Kind.StorageClass,
  Kind.CSIDriver,
);

/** Follows a claim through its volume or class to its driver, as far as the input goes. */
export class SeLinuxStorage {
  /** Links a claim to its volume or class, and those to a driver. An object that is declared twice has two links. */
  private readonly links = new SetMultimap<string>();
  /** Some link is unknown, so any claim may turn out to be mounted without a label. */
  hasUnknown = false;

  add(manifest: Manifest): void {
    const { root } = manifest;
    if (root.isPartial) return;
    // Read raw, since an unknown here matters only if two pods turn out to disagree.
    const raw = (...path: [string, ...string[]]) => {
      const field = root.get(...path);
      this.hasUnknown ||= field.isUnknown;
      return field.raw;
    };
    const text = (...path: [string, ...string[]]) => textOf(raw(...path));

    if (isKind(manifest, Kind.PersistentVolumeClaim)) {
      const volume = text("spec", "volumeName");
      const claim = `claim ${text("metadata", "namespace") || "default"}/${text("metadata", "name")}`;
      this.links.add(claim, volume ? `volume ${volume}` : `class ${text("spec", "storageClassName")}`);
    } else if (isKind(manifest, Kind.PersistentVolume)) {
      const has = (source: string) => raw("spec", source) != null;
      const driver = text("spec", "csi", "driver") || IN_TREE_VOLUMES.find(({ field }) => has(field))?.migratedTo;
      const builtIn = ["nfs", "local", "hostPath"].some(has) ? WITHOUT_LABEL : WITH_LABEL;
      this.links.add(`volume ${text("metadata", "name")}`, driver ? `driver ${driver}` : builtIn);
    } else if (isKind(manifest, Kind.StorageClass)) {
      this.links.add(`class ${text("metadata", "name")}`, `driver ${text("provisioner")}`);
    } else if (isKind(manifest, Kind.CSIDriver)) {
      const seLinuxMount = raw("spec", "seLinuxMount") ?? false;
      this.links.add(`driver ${text("metadata", "name")}`, seLinuxMount === false ? WITHOUT_LABEL : WITH_LABEL);
    }
  }

  /** Whether the input shows that `namespace/claim` is never mounted with an SELinux option. */
  mountsWithoutLabel(claim: string): boolean {
    const leadsThere = (from: string): boolean => {
      const next = [...this.links.get(from)];
      return from === WITHOUT_LABEL || (next.length > 0 && next.every(leadsThere));
    };
    return leadsThere(`claim ${claim}`);
  }
}
