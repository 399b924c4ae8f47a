import { annotationOf, labelOf } from "../../lib/kubernetes/metadata";
import { Annotation, Label } from "../../lib/contracts/labels";
import { podsOf } from "../../lib/kubernetes/pods";
import type { StoredResource } from "../pulumi/state";
import { whyNotInspected } from "../pulumi/not-inspected";
import { claimsIn } from "./claims";
import { describeManifest } from "./objects";
import { mayHoldData, withNodePools } from "./operators";
import { nativeBackupsIn } from "./native-backups";
import { StackObjects } from "./stack-objects";
import type { Backup } from "./types";
import { Velero } from "./velero";

export interface VolumeReport {
  readonly object: string;
  /** The size of each of the `copies` volumes. */
  readonly size?: string;
  readonly copies?: number;
  readonly storageClass?: string;
  readonly classification?: string;
  /** A Job downloads it again, so it need not be moved. */
  readonly downloaded: boolean;
  readonly backups: readonly Backup[];
}

/**
 * Lists the volumes. `unseen` gives the reason for each resource whose data, backups or pods the state does not show.
 */
export function volumesIn(resources: readonly StoredResource[]) {
  const objects = new StackObjects(resources);
  const [velero, nativeBackupsOf] = [new Velero(objects), nativeBackupsIn(resources, objects)];
  const pooled = withNodePools(objects);
  const unseen = new Map<StoredResource, string>();
  const data = objects.all.flatMap((object): VolumeReport[] => {
    const { manifest, resource } = object;
    const claims = claimsIn(manifest).map((claim) => ({ ...claim, ...velero.backupsOf(object, claim) }));
    const reasons = new Set(claims.flatMap(({ unknowns }) => unknowns));
    if (mayHoldData(manifest)) {
      if (claims.length === 0 && !pooled.has(object))
        reasons.add("It is a custom resource, and its operator may keep data for it.");
      else if (podsOf(manifest).length === 0 && whyNotInspected(resource) === undefined)
        reasons.add("An operator makes its pods, so their images are not listed.");
    }
    if (reasons.size > 0) unseen.set(resource, [...reasons].join(" "));

    const [namespace] = objects.named(object, "Namespace", object.namespace);
    return claims.map(({ template, size, copies, storageClass, backups }) => ({
      ...{ object: describeManifest(manifest), size, copies, storageClass: storageClass.text() },
      classification: [template, manifest.root, namespace?.manifest.root]
        .map((part) => part && labelOf(part, Label.dataClassification))
        .find(Boolean),
      downloaded: annotationOf(manifest.root, Annotation.contents) !== undefined,
      backups: [...nativeBackupsOf(object), ...backups],
    }));
  });
  return { data, unseen };
}
