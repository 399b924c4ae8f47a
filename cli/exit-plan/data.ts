import { annotationOf, labelOf, nameOf, namespaceOf } from "../../cluster/list";
import type { Field } from "../../kubernetes/field";
import { labelsOf, matches, selectorOf } from "../../kubernetes/label-selector";
import { Annotation, Label } from "../../kubernetes/labels";
import type { Manifest } from "../../kubernetes/manifest";
import { wildcard } from "../../policy-pack/wildcard";
import type { StoredResource } from "../pulumi/state";
import { describeObject, fieldsOf } from "./objects";

export interface Backup {
  readonly by: string;
  readonly schedule?: string;
  readonly to?: string;
  /** Whether another provider can restore it. A disk's snapshot stays with the provider of the disk. */
  readonly portable: boolean;
}

export interface Data {
  readonly object: string;
  /** Of each of `copies` volumes. */
  readonly size?: string;
  readonly copies?: number;
  readonly storageClass?: string;
  readonly classification?: string;
  /** A Job downloads it again, so it need not be moved. */
  readonly downloaded: boolean;
  readonly backups: readonly Backup[];
}

/** The spec of each claim that outlives its pod. An operator's resource is known by the same shape. */
export function claimsIn({ root, kind }: Manifest): Field[] {
  if (kind === "PersistentVolume") return [root.get("spec")];
  const isEphemeral = (field: Field) => /\.ephemeral\./.test(field.path);
  return [...fieldsOf(root)].filter(
    (field) => !field.isUnknown && field.get("resources", "requests", "storage").isPresent && !isEphemeral(field),
  );
}

export function dataIn(resources: readonly StoredResource[]): Data[] {
  const objects = resources.flatMap(({ manifest }) => manifest ?? []);
  return resources.flatMap((resource) => {
    const { manifest } = resource;
    if (!manifest) return [];
    const { root, kind } = manifest;
    const namespace = objects.find((one) => one.kind === "Namespace" && nameOf(one.root) === homeOf(resource));
    return claimsIn(manifest).map((claim) => ({
      object: describeObject(manifest),
      size: claim.get("resources", "requests", "storage").scalar() ?? claim.get("capacity", "storage").scalar(),
      copies: kind.startsWith("PersistentVolume") ? 1 : root.get("spec", "replicas").number(),
      storageClass: claim.get("storageClassName").text(),
      classification: [claim.parent, root, namespace?.root]
        .map((part) => part && labelOf(part, Label.dataClassification))
        .find(Boolean),
      downloaded: annotationOf(root, Annotation.contents) !== undefined,
      backups: [
        ...ownBackups(resource, resources),
        ...objects.flatMap((schedule) => veleroBackups(schedule, resource, claim)),
      ],
    }));
  });
}

const homeOf = ({ inputs, outputs }: StoredResource) => namespaceOf(inputs) || namespaceOf(outputs);

function ownBackups({ parent }: StoredResource, resources: readonly StoredResource[]): Backup[] {
  const store = resources.find(({ urn, type }) => urn === parent && type === "plimsoll:index:QdrantCluster");
  const job = store && resources.find((one) => one.parent === parent && one.manifest?.kind === "CronJob")?.manifest;
  if (!job) return [];
  const to = store.inputs.get("backup", "bucketUrl").text();
  return [{ by: describeObject(job), schedule: job.root.get("spec", "schedule").text(), to, portable: true }];
}

function veleroBackups(schedule: Manifest, resource: StoredResource, claim: Field): Backup[] {
  const spec = schedule.root.get("spec");
  if (schedule.group !== "velero.io" || schedule.kind !== "Schedule" || spec.get("paused").raw === true) return [];
  const template = spec.get("template");
  const lists = (key: string, ...values: string[]) =>
    template
      .get(key)
      .texts()
      .some((pattern) => values.some((value) => wildcard(pattern)(value)));
  const takes = (what: string, ...values: string[]) =>
    !lists(`excluded${what}`, ...values) &&
    (template.get(`included${what}`).items().length === 0 || lists(`included${what}`, ...values));
  const selectors = [template.get("labelSelector"), ...template.get("orLabelSelectors").items()].filter(
    (one) => one.isPresent,
  );
  const labels = labelsOf((claim.parent ?? claim).get("metadata")) ?? {};
  const isSelected =
    selectors.length === 0 || selectors.map(selectorOf).some((selector) => selector && matches(selector, labels));
  const takesClaims = ["Resources", "NamespaceScopedResources"].every((what) =>
    takes(what, "persistentvolumeclaims", "pvc"),
  );

  const copiesFiles = template.get("defaultVolumesToFsBackup").raw === true;
  const takesVolumes = copiesFiles || template.get("snapshotVolumes").raw !== false;
  if (homeOf(resource) === "" || !takes("Namespaces", homeOf(resource)) || !isSelected || !takesClaims || !takesVolumes)
    return [];
  const portable = copiesFiles || template.get("snapshotMoveData").raw === true;
  return [
    {
      by: describeObject(schedule),
      schedule: spec.get("schedule").text(),
      to: template.get("storageLocation").text(),
      portable,
    },
  ];
}
