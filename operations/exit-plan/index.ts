import { typeAndNameOf } from "../pulumi/steps";
import type { Field } from "../../lib/util/field";
import { Multimap } from "../../lib/util/multimap";
import { resourcesIn, type StoredResource } from "../pulumi/state";
import { listNotInspected, whyNotInspected } from "../pulumi/not-inspected";
import { volumesIn } from "./volumes";
import { readState, type StateOptions } from "./read-state";
import { classesIn, imagesIn, providerNamesIn } from "./provider-dependencies";

export type ExitPlan = ReturnType<typeof exitPlanOf>;

/** The resource types of cloud providers that store data. */
const HOLDS_DATA =
  /:(?:Bucket(?:V2)?|Volume|Disk|ManagedDisk|FileSystem|Table|Database\w*|FlexibleServer|StorageAccount|Repository|Registry)$|:(?:rds|docdb|elasticache|filestore|redis)\/\w+:(?:Instance|Cluster|ReplicationGroup)$/;

/** Providers that create no infrastructure outside Kubernetes. */
const NOT_INFRASTRUCTURE = /^(?:pulumi|kubernetes|random|tls|std|time):/;

/** Lists what moving a stack to another provider takes, from its state or from a file that holds it. */
export async function makeExitPlan(file: string | undefined, options: StateOptions): Promise<ExitPlan> {
  return exitPlanOf(await readState(file, options));
}

/** The result is the JSON output, so its field names are API. */
export function exitPlanOf(deployment: Field) {
  const resources = resourcesIn(deployment);
  const objects = resources.flatMap(({ manifest }) => manifest ?? []);
  const { data, unseen } = volumesIn(resources);
  const why = (resource: StoredResource) =>
    [whyNotInspected(resource), unseen.get(resource)].filter(Boolean).join(" ") || undefined;
  return {
    resources: resources.length,
    images: imagesIn(objects),
    classes: classesIn(objects),
    providerNames: providerNamesIn(objects),
    data,
    outsideKubernetes: outsideKubernetes(resources),
    notInspected: listNotInspected(resources, why),
  };
}

function outsideKubernetes(resources: readonly StoredResource[]) {
  const names = new Multimap<string>();
  for (const { type, urn, isCustom } of resources)
    if (isCustom && !NOT_INFRASTRUCTURE.test(type)) names.add(type, typeAndNameOf(urn)[1]);
  return [...names.entries()]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([type, all]) => ({ type, names: all, holdsData: HOLDS_DATA.test(type) }));
}
