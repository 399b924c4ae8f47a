// Backups that a data store makes itself, without Velero.
import { Multimap } from "../../lib/util/multimap";
import type { StoredResource } from "../pulumi/state";
import type { Backup } from "./types";
import { describeManifest } from "./objects";
import { isHibernated, POSTGRES_CLUSTER } from "./operators";
import { keyOf, kindOf, type StackObject, type StackObjects } from "./stack-objects";

/** Returns a function that finds the backups of an object. */
export function nativeBackupsIn(resources: readonly StoredResource[], objects: StackObjects) {
  const isActive = ({ live }: StackObject) => live.get("spec", "suspend").raw !== true;
  const qdrants = new Map(
    resources.filter(({ type }) => type === "plimsoll:index:QdrantCluster").map((store) => [store.urn, store]),
  );
  const jobs = new Multimap<StackObject>();
  for (const job of objects.ofKind("CronJob.batch").filter(isActive)) jobs.add(job.resource.parent ?? "", job);
  const scheduled = new Multimap<StackObject>();
  for (const one of objects.ofKind("ScheduledBackup.postgresql.cnpg.io").filter(isActive))
    scheduled.add(keyOf(one, one.live.get("spec", "cluster", "name").text() ?? ""), one);

  return (object: StackObject): Backup[] => {
    if (kindOf(object.manifest) === POSTGRES_CLUSTER)
      return scheduled.get(keyOf(object, object.name)).flatMap((one) => postgresBackup(one, object));
    const store = qdrants.get(object.resource.parent ?? "");
    const [job] = store ? jobs.get(store.urn) : [];
    return store && job ? [backupBy(job, true, store.inputs.get("backup", "bucketUrl").text())] : [];
  };
}

function backupBy({ manifest, live }: StackObject, portable: boolean, to?: string): Backup {
  return { by: describeManifest(manifest), schedule: live.get("spec", "schedule").text(), to, portable };
}

/** CloudNativePG fails a backup whose method the cluster has no settings for. */
function postgresBackup(scheduled: StackObject, cluster: StackObject): Backup | [] {
  if (isHibernated(cluster)) return [];
  const [spec, settings] = [scheduled.live.get("spec"), cluster.live.get("spec")];
  const method = spec.get("method").isAbsent ? "barmanObjectStore" : spec.get("method").text();
  if (method === "plugin") {
    const wanted = spec.get("pluginConfiguration", "name").text();
    const plugins = settings.get("plugins").items();
    const plugin = plugins.find((one) => one.get("name").raw === wanted && one.get("enabled").raw !== false);
    const store = plugin?.get("parameters", "barmanObjectName").text();
    return store === undefined ? [] : backupBy(scheduled, true, store);
  }
  const configured = settings.get("backup", method ?? "");
  if (!configured.isPresent) return [];
  return backupBy(scheduled, method === "barmanObjectStore", configured.get("destinationPath").text());
}
