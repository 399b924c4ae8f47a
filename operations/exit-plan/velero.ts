// Whether a Velero Schedule backs up a claim's contents, and how.
import { annotationOf } from "../../lib/kubernetes/metadata";
import { holdsUnknown, type Field } from "../../lib/util/field";
import { labelsOf, matches, type Labels } from "../../lib/kubernetes/label-selector";
import { Multimap } from "../../lib/util/multimap";
import { containersOf, podsOf, roleOf, type Pod } from "../../lib/kubernetes/pods";
import type { Backup, Claim } from "./types";
import { describeManifest, fieldsOf } from "./objects";
import { isHibernated, kafkaOf } from "./operators";
import { ScheduleIndex } from "./velero-schedule-index";
import { keyOf, kindOf, type StackObject, type StackObjects } from "./stack-objects";
import { activeSchedules, EXCLUDE_LABEL, isExcluded, type Schedule } from "./velero-schedule";

const STORAGE_CLASS = "StorageClass.storage.k8s.io";
const [OPT_IN, OPT_OUT] = ["backup.velero.io/backup-volumes", "backup.velero.io/backup-volumes-excludes"];

/** Provisioners of local and shared folders, which have no snapshots. */
const NO_SNAPSHOTS = /no-provisioner$|local-path$|nfs-subdir|^openebs\.io\/local$|hostpath$|^(?:efs|smb)\.csi\./;
/** Provisioners of hostPath volumes, which the node agent cannot read. */
const HOST_PATH = /local-path$|hostpath$/;

/** A running pod that has the claim as one of its volumes. */
interface ClaimUser {
  readonly pod: Pod;
  readonly volume: string;
}

/** How the contents are backed up, or why the state does not show whether they are. */
type Outcome = "portable" | "snapshot" | "none" | { readonly unknown: string };

export interface VeleroBackups {
  readonly backups: Backup[];
  /** One sentence for each schedule that may or may not back up the claim. */
  readonly unknowns: string[];
}

export class Velero {
  private readonly schedules: ScheduleIndex;
  private readonly users = new Multimap<ClaimUser>();
  private readonly claimsByVolume = new Multimap<StackObject>();
  /** The default storage class of each cluster. */
  private readonly defaultClasses = new Map<string, string>();

  constructor(private readonly objects: StackObjects) {
    this.schedules = new ScheduleIndex(activeSchedules(objects));
    for (const object of objects.all) {
      for (const pod of runningPodsOf(object)) {
        for (const volume of pod.spec.get("volumes").items()) {
          const claim = volume.get("persistentVolumeClaim", "claimName").text();
          if (claim) this.users.add(keyOf(object, claim), { pod, volume: volume.get("name").text() ?? "" });
        }
      }
    }
    for (const claim of objects.ofKind("PersistentVolumeClaim"))
      this.claimsByVolume.add([claim.cluster, claim.live.get("spec", "volumeName").text()].join("\n"), claim);
    for (const { cluster, name, live } of objects.ofKind(STORAGE_CLASS))
      if (annotationOf(live, "storageclass.kubernetes.io/is-default-class") === "true")
        this.defaultClasses.set(cluster, name);
  }

  backupsOf(object: StackObject, claim: Claim): VeleroBackups {
    const found: VeleroBackups = { backups: [], unknowns: [] };
    if (kindOf(object.manifest) === "PersistentVolume") {
      const [bound] = this.claimsByVolume.get([object.cluster, object.name].join("\n"));
      return bound ? this.backupsOf(bound, { ...claim, template: bound.manifest.root }) : found;
    }
    const { namespace } = object;
    if (namespace === "" || this.objects.named(object, "Namespace", namespace).some(isExcluded)) return found;

    const volume = this.volumeOf(object, claim);
    const { labels, users } = volume;
    const labelSets = labels && users && [labels, ...users.map(({ pod }) => labelsOf(pod.metadata) ?? {})];
    for (const schedule of this.schedules.candidates(object, labelSets)) {
      const outcome = outcomeOf(schedule, object, volume);
      if (outcome === "none") continue;
      const by = describeManifest(schedule.object.manifest);
      if (typeof outcome === "object") {
        found.unknowns.push(`Whether ${by} backs it up is not known, since ${outcome.unknown}.`);
        continue;
      }
      const [cron, to] = [schedule.spec.get("schedule"), schedule.spec.get("template", "storageLocation")];
      found.backups.push({ by, schedule: cron.text(), to: to.text(), portable: outcome === "portable" });
    }
    return found;
  }

  private volumeOf(object: StackObject, claim: Claim): Volume {
    const volume = { labels: this.labelsOfClaim(object, claim), storage: this.storageOf(object, claim) };
    const kind = kindOf(object.manifest);
    if (kind === "PersistentVolumeClaim") return { ...volume, users: this.users.get(keyOf(object, object.name)) };
    if (kind !== "StatefulSet.apps") return { ...volume, inheritsFrom: kafkaOf(object, this.objects) };
    const name = claim.template.get("metadata", "name").text() ?? "";
    return { ...volume, users: runningPodsOf(object).map((pod) => ({ pod, volume: name })) };
  }

  /** Returns undefined if any label is secret. */
  private labelsOfClaim(object: StackObject, { template }: Claim): Labels | undefined {
    const kind = kindOf(object.manifest);
    const spec = object.manifest.root.get("spec");
    const parts =
      kind === "PersistentVolumeClaim"
        ? this.objects.named(object, kind, object.name).map(({ live }) => live.get("metadata", "labels"))
        : [
            template.get("metadata", "labels"),
            // Kubernetes gives a StatefulSet's claims the labels of its selector.
            kind === "StatefulSet.apps" ? spec.get("selector", "matchLabels") : spec.get("inheritedMetadata", "labels"),
          ];
    if (parts.some(({ raw }) => holdsUnknown(raw))) return undefined;
    return Object.fromEntries(parts.flatMap((part) => part.entries().map(({ key, raw }) => [key, raw])));
  }

  /** Describes the volume's storage. Storage that the stack does not describe is assumed to come from a CSI driver. */
  private storageOf(object: StackObject, { storageClass }: Claim): Storage {
    const spec = object.live.get("spec");
    const className =
      storageClass.text() ?? spec.get("storageClassName").text() ?? this.defaultClasses.get(object.cluster) ?? "";
    const [definition] = this.objects.named(object, STORAGE_CLASS, className);
    const volumes = this.objects.named(object, "PersistentVolume", spec.get("volumeName").text() ?? "");
    const provisioner =
      annotationOf(object.live, "volume.kubernetes.io/storage-provisioner") ??
      definition?.live.get("provisioner").text() ??
      // K3s installs this class itself, so no stack defines it.
      (className === "local-path" ? "rancher.io/local-path" : "");
    const isA = (...sources: string[]) =>
      volumes.some(({ live }) => sources.some((source) => live.get("spec", source).isPresent));
    const isCsi = volumes.length > 0 ? isA("csi") : !provisioner.startsWith("kubernetes.io/");
    return {
      isCsi,
      hasFiles: !isA("hostPath") && !HOST_PATH.test(provisioner),
      hasSnapshots:
        !volumes.some(isExcluded) &&
        (isA("csi") || (!isA("hostPath", "local", "nfs") && !NO_SNAPSHOTS.test(provisioner))),
    };
  }
}

interface Storage {
  readonly isCsi: boolean;
  readonly hasFiles: boolean;
  readonly hasSnapshots: boolean;
}

interface Volume {
  /** The claim's labels. Undefined if any is secret. */
  readonly labels: Labels | undefined;
  readonly storage: Storage;
  /** The pods that mount the claim. Undefined if an operator creates them. */
  readonly users?: readonly ClaimUser[];
  /** Other objects whose settings the operator copies to the pods and claims. */
  readonly inheritsFrom?: readonly StackObject[];
}

function outcomeOf(schedule: Schedule, object: StackObject, volume: Volume): Outcome {
  const { labels, storage, users } = volume;
  if (!schedule.includesClaims || labels?.[EXCLUDE_LABEL] === "true") return "none";
  if (schedule.unknown !== undefined) return { unknown: schedule.unknown };
  if (!labels) return { unknown: "one of its labels is secret" };
  if (!users) return outcomeForOperator(schedule, object, labels, volume);
  if (users.some(({ pod }) => holdsUnknown(annotationsOf(pod)))) return { unknown: "a pod's annotations are secret" };
  // Velero backs up the claims of a selected pod, whatever their labels.
  const included = users.filter(({ pod }) => schedule.includesPods && selects(schedule, labelsOf(pod.metadata)));
  if (included.length === 0 && !selects(schedule, labels)) return "none";

  // If any pod asks for a copy of the files, Velero takes no snapshot, even when that copy is not made.
  const asksForFiles = ({ pod, volume }: ClaimUser) =>
    schedule.copiesFilesByDefault ? !lists(pod, OPT_OUT, volume) : lists(pod, OPT_IN, volume);
  if (users.some(asksForFiles))
    return storage.hasFiles && included.some((user) => asksForFiles(user) && isMounted(user)) ? "portable" : "none";
  const snapshot = snapshotOutcome(schedule, storage);
  const mayBeCopied = users.length === 0 && schedule.copiesFilesByDefault && schedule.includesPods && storage.hasFiles;
  return snapshot === "none" && mayBeCopied ? { unknown: "no running pod of this stack mounts it" } : snapshot;
}

/** The operator makes the pods and the claims, so the state shows only some of their labels and annotations. */
function outcomeForOperator(
  schedule: Schedule,
  object: StackObject,
  labels: Labels,
  { storage, inheritsFrom = [] }: Volume,
): Outcome {
  const mayOptOut = ({ key, raw }: Field) => key === OPT_OUT || (key === EXCLUDE_LABEL && raw !== "false");
  if ([object, ...inheritsFrom].some(({ manifest }) => fieldsOf(manifest.root).some(mayOptOut)))
    return { unknown: "its operator may pass on an exclusion" };
  const isSelected =
    schedule.selectors.length === 0 ||
    schedule.selectors.some(
      (selector) => selector.every(({ key }) => Object.hasOwn(labels, key)) && matches(selector, labels),
    );
  const needsPodLabels = schedule.copiesFilesByDefault && schedule.selectors.length > 0;
  if (!isSelected || needsPodLabels) return { unknown: "its operator sets the labels that the schedule selects by" };
  if (!schedule.copiesFilesByDefault) return snapshotOutcome(schedule, storage);
  if (isHibernated(object)) return { unknown: "it is hibernated, and no pod mounts its volumes" };
  return schedule.includesPods && storage.hasFiles ? "portable" : "none";
}

function snapshotOutcome(
  { takesSnapshots, movesSnapshots, includesVolumes: takesVolumes }: Schedule,
  storage: Storage,
): Outcome {
  if (!takesSnapshots || !storage.hasSnapshots) return "none";
  if (movesSnapshots && storage.isCsi) return "portable";
  return takesVolumes ? "snapshot" : { unknown: "it leaves out PersistentVolumes, which some snapshots need" };
}

function selects({ selectors }: Schedule, labels: Labels | undefined): boolean {
  if (!labels || labels[EXCLUDE_LABEL] === "true") return false;
  return selectors.length === 0 || selectors.some((selector) => matches(selector, labels));
}

/** A Job's pod has usually ended when the backup is made. */
function runningPodsOf({ manifest, live }: StackObject): Pod[] {
  return manifest.group === "batch" || manifest.kind === "PodTemplate" || live.get("spec", "replicas").raw === 0
    ? []
    : podsOf(manifest);
}

const annotationsOf = ({ metadata }: Pod) => [OPT_IN, OPT_OUT].map((key) => metadata.get("annotations", key).raw);

const lists = ({ metadata }: Pod, annotation: string, volume: string) =>
  (metadata.get("annotations", annotation).text() ?? "").split(",").includes(volume);

/** A block device, or a volume that only an init container mounts, has no files for the node agent. */
const isMounted = ({ pod, volume }: ClaimUser) =>
  containersOf(pod).some(
    (container) =>
      roleOf(container) === "app" &&
      container
        .get("volumeMounts")
        .items()
        .some((mount) => mount.get("name").raw === volume),
  );
