import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { QdrantPort } from "../../../lib/contracts/ai/qdrant";
import { sortedEntries } from "../../../lib/util/collections";
import { mountAll } from "../../pod/volume";
import { createChecked } from "../../core/server-check";
import { createApiEgress, grantInNamespace, SERVICE_ACCOUNT_FOLDER } from "../../workloads/service-pod";
import { createJob, jobSpec, RUNS_ONCE } from "../../workloads/job";
import { createSupportResources, createTemplate } from "../../workloads/workload-objects";
import { placementOf } from "../../pod/placement";
import { podWithSidecar, settingsJson, workloadOf } from "../shared/pods";
import { ROOTS_FILE, rootsVolumes } from "../shared/roots";
import { JobName } from "./access";
import type { Qdrant } from "./args";
import { definitionOf } from "./collections";
import { historyNameOf, type QdrantContext } from "./context";
import { callsToPeers, historyVolume, SETTINGS_FLAG, settingsVolume } from "./keeper";

type Backup = NonNullable<Qdrant["backup"]>;

/** A backup holds a few parts of an upload in memory. */
const RESOURCES = { requests: { cpu: "100m", memory: "256Mi" }, limits: { cpu: "1", memory: "512Mi" } };

/** The Job records that the cluster has formed, restores a backup, creates the collections and balances the shards. */
export function createSetUpJob(context: QdrantContext, dependsOn: pulumi.Resource[]): pulumi.Resource {
  const { name, store, parent } = context;
  const { replicas: peers, restoreFrom, backup } = store;
  const location = { name: `${name}-${JobName.setUp}`, namespace: store.namespace };
  const access = [
    grantInNamespace(
      location,
      [{ apiGroups: [""], resources: ["configmaps"], resourceNames: [historyNameOf(name)], verbs: ["get", "update"] }],
      parent,
    ),
    createApiEgress(location, store.cluster, parent),
  ];

  const restoring = restoreFrom === undefined ? undefined : backup;
  const collections = sortedEntries(store.collections).map(
    ([collection, given]) => [collection, { definition: definitionOf(given, peers), aliases: given.aliases }] as const,
  );
  const settings = {
    peers,
    history: pulumi.interpolate`/api/v1/namespaces/${store.namespace}/configmaps/${historyNameOf(name)}`,
    collections: Object.fromEntries(collections),
    restore: restoring && { backup: restoreFrom, bucket: bucketOf(context, restoring) },
  };
  const { support, template } = createPod(context, location.name, {
    subcommand: "set-up",
    settings,
    backup: restoring,
    usesApi: true,
  });
  return createJob(support, template, store.jobTimeoutSeconds, [...access, ...dependsOn]);
}

/** Creates the Job that moves the shards off the peers that will be removed. The StatefulSet must wait for it. */
export function createShrinkJob(context: QdrantContext, dependsOn: pulumi.Resource[]): pulumi.Resource {
  const { name, store } = context;
  const settings = { peers: store.replicas };
  const { support, template } = createPod(context, `${name}-${JobName.shrink}`, { subcommand: "shrink", settings });
  return createJob(support, template, store.jobTimeoutSeconds, dependsOn);
}

export function createBackupCronJob(context: QdrantContext, backup: Backup, dependsOn: pulumi.Resource[]): void {
  const name = `${context.name}-${JobName.backup}`;
  const settings = { bucket: bucketOf(context, backup), keep: backup.keep };
  const { support, template } = createPod(context, name, { subcommand: "back-up", settings, backup });
  const spec = {
    schedule: backup.schedule,
    timeZone: "Etc/UTC",
    concurrencyPolicy: "Forbid",
    failedJobsHistoryLimit: 3,
    jobTemplate: { spec: jobSpec(template, context.store.jobTimeoutSeconds) },
  };
  const opts = pulumi.mergeOptions(support.controllerOptions, { dependsOn });
  createChecked(k8s.batch.v1.CronJob, name, { metadata: support.metadata, spec }, opts);
}

function bucketOf({ name, store }: QdrantContext, { bucketUrl: url, region, prefix }: Backup) {
  return { url, region, prefix: prefix ?? pulumi.interpolate`${store.namespace}/${name}` };
}

interface KeeperJob {
  readonly subcommand: string;
  readonly settings: object;
  /** The bucket that the Job may connect to. */
  readonly backup?: Backup;
  readonly usesApi?: boolean;
}

function createPod(context: QdrantContext, name: string, { subcommand, settings, backup, usesApi = false }: KeeperJob) {
  const { store, keeper, parent } = context;
  const roots = backup?.caCertificate;
  const { mounts, volumes } = mountAll([
    settingsVolume(settingsJson(settings)),
    historyVolume(context.name),
    ...rootsVolumes(roots),
  ]);
  const credentials =
    backup &&
    ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"].map(
      (key) => [key, { secret: backup.credentialsSecret, key }] as const,
    );

  const workload = workloadOf(name, store, {
    container: {
      ...keeper.container,
      args: [subcommand, SETTINGS_FLAG, ...(usesApi ? [`--service-account=${SERVICE_ACCOUNT_FOLDER}`] : [])],
      env: roots === undefined ? {} : { NODE_EXTRA_CA_CERTS: ROOTS_FILE },
      envFromSecrets: Object.fromEntries(credentials ?? []),
      resources: RESOURCES,
      mounts: [...keeper.container.mounts, ...mounts],
    },
    volumes: { ...keeper.volumes, ...volumes },
    automountServiceAccountToken: usesApi,
    trustDomain: store.trustDomain,
    allowTo: [{ workload: context.name, ports: [QdrantPort.rest] }, ...(backup?.allowTo ?? [])],
    ...placementOf(store),
  });
  const support = createSupportResources(name, workload, { parent });
  const pod = podWithSidecar(workload, store, { outbound: callsToPeers(context, [QdrantPort.rest]) });
  return { support, template: createTemplate(support, pod, RUNS_ONCE).template };
}
