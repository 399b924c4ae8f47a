import {
  ALWAYS_ENCRYPTED,
  ENCRYPTION_PARAMETERS,
  NOT_BLOCK_STORAGE,
} from "../../../../lib/contracts/ai/storage-classes";
import { holdsUnknown, textOf, type Field } from "../../../../lib/util/field";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { Annotation } from "../../../../lib/contracts/labels";
import { isKind, type Manifest } from "../../../../lib/kubernetes/manifest";
import { volumeSourceOf, type Pod } from "../../../../lib/kubernetes/pods";
import { UNKNOWN_ELSEWHERE, type Outcome, type Problem, type RuleContext } from "../../../engine/rule";
import { volumeSourceValue } from "../../shared/volume-baseline-values";

const EPHEMERAL: Problem = {
  severity: "practice",
  message: "Qdrant's data lasts only as long as its pod.",
  fix: "Mount a PersistentVolumeClaim at /qdrant/storage.",
  value: "ephemeral",
};
const SHARED_FILE_SYSTEM: Problem = {
  severity: "breaking",
  message: "On NFS, SMB or FUSE, Qdrant corrupts its data, and only logs a warning.",
  fix: "Use block storage.",
};
const NOT_ENCRYPTED: Problem = {
  severity: "practice",
  message: "Qdrant does not encrypt its data, and this StorageClass does not show that it does.",
  fix: `Choose one that does, or say what encrypts it in its annotation ${Annotation.encryptedBy}.`,
};
const DELETED_WITH_PODS: Problem = {
  severity: "practice",
  message: "The volumes are deleted with the StatefulSet, or when it is scaled down.",
  fix: "Set both to Retain.",
};

/** Checks where Qdrant stores its data. A StorageClass that is not in the input is not checked. */
export class QdrantStorage {
  private readonly classes = new Map<string, Outcome>();

  add(manifest: Manifest): void {
    if (isKind(manifest, Kind.StorageClass) && !manifest.root.isPartial) {
      this.classes.set(textOf(manifest.root.get("metadata", "name").raw), checkStorageClass(manifest.root));
    }
  }

  check(container: Field, pod: Pod, context: RuleContext): void {
    const mounts = container.get("volumeMounts");
    const name = mounts
      .items()
      .find((mount) => /^\/qdrant(?:\/storage)?\/?$/.test(mount.get("mountPath").text() ?? ""))
      ?.get("name")
      .text();
    const spec = pod.owner.root.get("spec");
    const template = spec
      .get("volumeClaimTemplates")
      .items()
      .find((claim) => claim.get("metadata", "name").text() === name);
    if (template) {
      const storageClass = template.get("spec", "storageClassName");
      context.defer(storageClass, this.classes.get.bind(this.classes, storageClass.text() ?? ""));
      const retention = spec.get("persistentVolumeClaimRetentionPolicy");
      const deleting = retention.entries().flatMap((when) => (when.text() === "Delete" ? when.key : []));
      if (deleting.length > 0) context.report(retention, { ...DELETED_WITH_PODS, value: deleting });
      return;
    }

    const volume = pod.spec
      .get("volumes")
      .items()
      .find((one) => one.get("name").text() === name);
    const source = volume && volumeSourceOf(volume);
    if (source && ["nfs", "azureFile", "cephfs"].includes(String(source.key)) && source.isPresent)
      context.report(source, { ...SHARED_FILE_SYSTEM, value: volumeSourceValue(source) });
    const isMoved = container
      .get("env")
      .items()
      .some((variable) => variable.get("name").raw === "QDRANT__STORAGE__STORAGE_PATH");
    const isEphemeral = name === undefined ? !isMoved : source?.key === "emptyDir";
    if (isEphemeral && !container.isPartial && !container.hasUnknownsRead) context.report(source ?? mounts, EPHEMERAL);
  }
}

function checkStorageClass(storageClass: Field): Outcome {
  const fields = [
    storageClass.get("provisioner"),
    storageClass.get("metadata", "annotations", Annotation.encryptedBy),
    ...ENCRYPTION_PARAMETERS.map((key) => storageClass.get("parameters", key)),
  ];
  if (fields.some(({ raw }) => holdsUnknown(raw))) return UNKNOWN_ELSEWHERE;
  const [provisioner = "", declared, ...switches] = fields.map(({ raw }) => textOf(raw));
  if (new RegExp(NOT_BLOCK_STORAGE).test(provisioner)) return SHARED_FILE_SYSTEM;
  return ALWAYS_ENCRYPTED.includes(provisioner) || declared || switches.includes("true") ? undefined : NOT_ENCRYPTED;
}
