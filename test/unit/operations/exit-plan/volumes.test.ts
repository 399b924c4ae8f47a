import { exitPlanOf } from "../../../../operations/exit-plan";
import { Field } from "../../../../lib/util/field";

const EXCLUDED = { "velero.io/exclude-from-backup": "true" };
const SECRET = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", ciphertext: "…" };
const urnOf = (type: string, name: string) => `urn:pulumi:prod::app::${type}::${name}`;

const PROVIDER = "pulumi:providers:kubernetes";
const providers = Object.entries({
  paris: { context: "paris" },
  "paris-again": { context: "paris", namespace: "risk" },
  lyon: { context: "lyon" },
  hidden: { kubeconfig: SECRET },
  "also-hidden": { kubeconfig: SECRET },
}).map(([name, inputs]) => ({ urn: urnOf(PROVIDER, name), type: PROVIDER, custom: true, inputs }));

function object(apiVersion: string, kind: string, name: string, { on = "paris", live, metadata, ...rest } = {}) {
  const type = `kubernetes:${apiVersion}:${kind}`;
  const inputs = { apiVersion, kind, metadata: { name, namespace: "risk", ...metadata }, ...rest };
  const outputs = { ...inputs, ...live };
  return { urn: urnOf(type, name), type, custom: true, provider: `${urnOf(PROVIDER, on)}::id`, inputs, outputs };
}

const size = { resources: { requests: { storage: "10Gi" } } };
const claim = ({ spec = {}, ...more } = {}) =>
  object("v1", "PersistentVolumeClaim", "data", { spec: { ...size, ...spec }, ...more });
const schedule = (template = {}, { spec = {}, ...more } = {}) =>
  object("velero.io/v1", "Schedule", "nightly", {
    metadata: { namespace: "velero" },
    spec: { schedule: "@daily", template, ...spec },
    ...more,
  });
const namespace = (name: string, more = {}) =>
  object("v1", "Namespace", name, { metadata: { namespace: undefined, labels: EXCLUDED }, ...more });
const location = (spec = {}, namespace = "velero") =>
  object("velero.io/v1", "BackupStorageLocation", "default", { metadata: { namespace }, spec });
const storageClass = (provisioner: string) =>
  object("storage.k8s.io/v1", "StorageClass", "disk", { metadata: { namespace: undefined }, provisioner });

const mounting = [{ name: "db", image: "db:1", volumeMounts: [{ name: "files" }] }];
const user = (metadata = {}, { containers = mounting, replicas = 1 } = {}) =>
  object("apps/v1", "Deployment", "db", {
    spec: {
      replicas,
      template: {
        metadata,
        spec: { containers, volumes: [{ name: "files", persistentVolumeClaim: { claimName: "data" } }] },
      },
    },
  });
const statefulSet = (metadata = {}) =>
  object("apps/v1", "StatefulSet", "db", {
    spec: {
      selector: { matchLabels: { app: "db" } },
      template: { metadata: { labels: { app: "db" } }, spec: { containers: mounting } },
      volumeClaimTemplates: [{ metadata: { name: "files", ...metadata }, spec: size }],
    },
  });

const planOf = (...resources) => exitPlanOf(Field.root({ resources: [...providers, ...resources] }));

function backupIn(resources) {
  const { data, notInspected } = planOf(...resources);
  const [backup] = data[0].backups;
  if (backup) return backup.portable ? "portable" : "snapshot";
  return notInspected.some(({ reason }) => reason.includes("backs it up is not known")) ? "unknown" : "none";
}

const FILES = { defaultVolumesToFsBackup: true };
const OF_DB = { labelSelector: { matchLabels: { app: "db" } } };
const db = { labels: { app: "db" } };

const unavailable = { ...location().outputs, status: { phase: "Unavailable" } };
const snapshotLocations = ["a", "b"].map((name) =>
  object("velero.io/v1", "VolumeSnapshotLocation", name, {
    metadata: { namespace: "velero" },
    spec: { provider: "aws" },
  }),
);
const onEfs = { annotations: { "volume.kubernetes.io/storage-provisioner": "efs.csi.aws.com" } };
const defaultClass = object("storage.k8s.io/v1", "StorageClass", "disk", {
  metadata: { namespace: undefined, annotations: { "storageclass.kubernetes.io/is-default-class": "true" } },
  provisioner: "rancher.io/local-path",
});
const kafka = (metadata = {}) =>
  object("kafka.strimzi.io/v1", "Kafka", "events", {
    spec: { kafka: { template: { persistentVolumeClaim: { metadata } } } },
  });
const nodePool = object("kafka.strimzi.io/v1", "KafkaNodePool", "brokers", {
  metadata: { labels: { "strimzi.io/cluster": "events" } },
  spec: { replicas: 3, storage: { type: "persistent-claim", size: "1Ti" } },
});

test.each(
  [
    ["a plain claim", "snapshot", claim(), schedule()],
    ["an excluded claim", "none", claim({ metadata: { labels: EXCLUDED } }), schedule()],
    ["a claim excluded in the cluster", "none", claim({ live: { metadata: { labels: EXCLUDED } } }), schedule()],
    ["an excluded template", "none", statefulSet({ labels: EXCLUDED }), schedule()],
    ["a claim with secret labels", "unknown", claim({ metadata: { labels: SECRET } }), schedule()],
    ["an excluded namespace", "none", claim(), namespace("risk"), schedule()],
    ["a namesake excluded on another cluster", "snapshot", claim(), namespace("risk", { on: "lyon" }), schedule()],
    ["another cluster", "none", claim({ on: "lyon" }), schedule()],
    ["another provider of the cluster", "snapshot", claim({ on: "paris-again" }), schedule()],
    ["one secret kubeconfig", "snapshot", claim({ on: "hidden" }), schedule({}, { on: "hidden" })],
    ["two secret kubeconfigs", "none", claim({ on: "hidden" }), schedule({}, { on: "also-hidden" })],
    ["six cron fields", "none", claim(), schedule({}, { spec: { schedule: "0 0 2 * * *" } })],
    ["a cron with a zone", "snapshot", claim(), schedule({}, { spec: { schedule: "CRON_TZ=Europe/Paris 0 2 * * *" } })],
    ["an unavailable location", "none", claim(), schedule(), { ...location(), outputs: unavailable }],
    ["two snapshot locations", "none", claim(), user(), schedule(FILES), ...snapshotLocations],
    [
      "a chosen snapshot location",
      "snapshot",
      claim(),
      schedule({ volumeSnapshotLocations: ["b"] }),
      ...snapshotLocations,
    ],
    ["K3s's own class", "none", claim({ spec: { storageClassName: "local-path" } }), user(), schedule(FILES)],
    ["a claim that was provisioned on EFS", "none", claim({ live: { metadata: onEfs } }), schedule()],
    ["a default class of host folders", "none", statefulSet(), defaultClass, schedule(FILES)],
    ["a node pool", "portable", nodePool, kafka(), schedule(FILES)],
    ["a node pool that inherits an exclusion", "unknown", nodePool, kafka({ labels: EXCLUDED }), schedule(FILES)],
    ["a paused schedule", "none", claim(), schedule({}, { spec: { paused: true } })],
    [
      "one paused in the cluster",
      "none",
      claim(),
      schedule({}, { live: { spec: { schedule: "@daily", paused: true } } }),
    ],
    ["one that Velero refused", "none", claim(), schedule({}, { live: { status: { phase: "FailedValidation" } } })],
    ["a read-only location", "none", claim(), schedule(), location({ accessMode: "ReadOnly" })],
    ["a schedule outside Velero's namespace", "none", claim(), schedule(), location({}, "backup")],
    [
      "a namespace both named and excluded",
      "none",
      claim(),
      namespace("a"),
      schedule({ includedNamespaces: ["risk", "a"] }),
    ],
    ["a selected pod's claim", "snapshot", claim(), user(db), schedule(OF_DB)],
    ["a StatefulSet's selector", "snapshot", statefulSet(), schedule({ ...OF_DB, excludedResources: ["pods"] })],
    ["a mounted claim", "portable", claim(), user(), schedule(FILES)],
    ["a StatefulSet's files", "portable", statefulSet(), schedule(FILES)],
    ["a claim with no pod", "unknown", claim(), schedule({ ...FILES, snapshotVolumes: false })],
    ["a workload at no replicas", "snapshot", claim(), user({}, { replicas: 0 }), schedule(FILES)],
    ["a volume that is not mounted", "none", claim(), user({}, { containers: [{ name: "db" }] }), schedule(FILES)],
    ["an excluded pod", "none", claim(), user({ labels: EXCLUDED }), schedule(FILES)],
    ["a pod that is not selected", "none", claim({ metadata: db }), user(), schedule({ ...FILES, ...OF_DB })],
    ["no pods in the backup", "none", claim(), user(), schedule({ ...FILES, excludedResources: ["po"] })],
    [
      "an opt-out",
      "snapshot",
      claim(),
      user({ annotations: { "backup.velero.io/backup-volumes-excludes": "a,files" } }),
      schedule(FILES),
    ],
    [
      "an opt-in",
      "portable",
      claim(),
      user({ annotations: { "backup.velero.io/backup-volumes": "files" } }),
      schedule(),
    ],
    [
      "a local volume",
      "none",
      claim({ spec: { storageClassName: "disk" } }),
      storageClass("kubernetes.io/no-provisioner"),
      schedule(),
    ],
    [
      "a hostPath volume",
      "none",
      claim({ spec: { storageClassName: "disk" } }),
      user(),
      storageClass("rancher.io/local-path"),
      schedule(FILES),
    ],
    [
      "an in-tree volume",
      "snapshot",
      claim({ spec: { storageClassName: "disk" } }),
      storageClass("kubernetes.io/aws-ebs"),
      schedule({ snapshotMoveData: true }),
    ],
  ].map(([title, expected, ...resources]) => [title, expected, resources]),
)("Velero's backup with %s is: %s", (_, expected, resources) => {
  expect(backupIn(resources)).toBe(expected);
});

test.each([
  [{ includedNamespaces: ["ris?"] }, "snapshot"],
  [{ excludedNamespaces: ["[p-s]isk"] }, "none"],
  [{ excludedNamespaces: ["[a-c]isk"] }, "snapshot"],
  [{ includedNamespaces: ["[z-a]isk", "[a-]isk"] }, "none"],
  [{ includedNamespaces: ["*", "risk"] }, "none"],
  [{ includedNamespaces: ["risk", "{a,b}"] }, "none"],
  [{ excludedResources: ["PersistentVolumeClaim"] }, "none"],
  [{ excludedNamespaceScopedResources: ["*"] }, "none"],
  [{ includedResources: ["pvc", "pv"] }, "snapshot"],
  [{ includedResources: ["pvc"] }, "unknown"],
  [{ includeClusterResources: false }, "unknown"],
  [{ excludedClusterScopedResources: ["*"], snapshotMoveData: true }, "portable"],
  [{ excludedResources: ["secrets"], includedNamespaceScopedResources: ["pvc"] }, "none"],
  [{ labelSelector: {}, orLabelSelectors: [{}] }, "none"],
  [{ orLabelSelectors: [{ matchLabels: { app: "web" } }, { matchLabels: { app: "db" } }] }, "snapshot"],
  [{ snapshotMoveData: true, snapshotVolumes: false }, "none"],
  [{ resourcePolicy: { kind: "configmap", name: "skip-nfs" } }, "unknown"],
  [{ excludedNamespaces: SECRET }, "unknown"],
])("Velero's backup under %j is: %s", (template, expected) => {
  expect(backupIn([claim({ metadata: db }), schedule(template)])).toBe(expected);
});

const postgres = (spec = {}, metadata = {}) =>
  object("postgresql.cnpg.io/v1", "Cluster", "ledger", {
    metadata,
    spec: { instances: 3, storage: { size: "50Gi" }, ...spec },
  });
const volumesIn = ({ data }) =>
  data.map(({ object, copies, size, storageClass }) => [object, copies, size, storageClass]);

test("CloudNativePG's and Strimzi's volumes are listed, with their classes", () => {
  const disk = (size: string) => ({ type: "persistent-claim", size, class: "fast" });
  const plan = planOf(
    postgres({
      walStorage: { pvcTemplate: { ...size, storageClassName: "wal" } },
      tablespaces: [{ storage: { size: "1Gi" } }],
    }),
    object("kafka.strimzi.io/v1beta2", "Kafka", "old", { spec: { kafka: { replicas: 2, storage: disk("2Ti") } } }),
    object("kafka.strimzi.io/v1", "Kafka", "events", { spec: { kafka: {} } }),
    object("kafka.strimzi.io/v1", "KafkaNodePool", "brokers", {
      metadata: { labels: { "strimzi.io/cluster": "events" } },
      spec: { replicas: 5, storage: { type: "jbod", volumes: [disk("1Ti"), { type: "ephemeral" }] } },
    }),
  );
  expect(volumesIn(plan)).toEqual([
    ["Cluster risk/ledger", 3, "50Gi", undefined],
    ["Cluster risk/ledger", 3, "10Gi", "wal"],
    ["Cluster risk/ledger", 3, "1Gi", undefined],
    ["Kafka risk/old", 2, "2Ti", "fast"],
    ["KafkaNodePool risk/brokers", 5, "1Ti", "fast"],
  ]);
  expect(plan.classes.map(({ name }) => name)).toEqual(["(default)", "fast", "wal"]);
  expect(plan.notInspected).toEqual(
    ["Cluster ledger", "Kafka old", "Kafka events", "KafkaNodePool brokers"].map((resource) => ({
      resource,
      reason: "An operator makes its pods, so their images are not listed.",
    })),
  );
});

const scheduledBackup = (spec = {}, more = {}) =>
  object("postgresql.cnpg.io/v1", "ScheduledBackup", "daily", {
    spec: { schedule: "0 0 0 * * *", cluster: { name: "ledger" }, ...spec },
    ...more,
  });
const inBucket = { backup: { barmanObjectStore: { destinationPath: "s3://backups" } } };
const hibernated = { annotations: { "cnpg.io/hibernation": "on" } };
const plugin = { name: "barman-cloud.cloudnative-pg.io", parameters: { barmanObjectName: "store" } };

test.each([
  ["an object store", "portable", [postgres(inBucket), scheduledBackup()]],
  [
    "the plugin",
    "portable",
    [postgres({ plugins: [plugin] }), scheduledBackup({ method: "plugin", pluginConfiguration: plugin })],
  ],
  [
    "snapshots",
    "snapshot",
    [postgres({ backup: { volumeSnapshot: {} } }), scheduledBackup({ method: "volumeSnapshot" })],
  ],
  ["hibernation", "none", [postgres(inBucket, hibernated), scheduledBackup()]],
  ["hibernation and Velero's copy of files", "unknown", [postgres({}, hibernated), schedule(FILES)]],
  ["no destination", "none", [postgres(), scheduledBackup()]],
  ["a suspended schedule", "none", [postgres(inBucket), scheduledBackup({ suspend: true })]],
  ["a schedule on another cluster", "none", [postgres(inBucket), scheduledBackup({}, { on: "lyon" })]],
  ["Velero", "snapshot", [postgres(), schedule()]],
  ["Velero and a selector", "unknown", [postgres(), schedule(OF_DB)]],
  ["an inherited exclusion", "none", [postgres({ inheritedMetadata: { labels: EXCLUDED } }), schedule()]],
])("CloudNativePG's backup with %s is: %s", (_, expected, resources) => {
  expect(backupIn(resources)).toBe(expected);
});

test("other custom resources are listed as not inspected, unless they are known to hold no data", () => {
  const { notInspected } = planOf(
    object("acid.zalan.do/v1", "postgresql", "a", { spec: { volume: { size: "5Gi" } } }),
    object("rabbitmq.com/v1beta1", "RabbitmqCluster", "b"),
    object("kafka.strimzi.io/v1", "Kafka", "pools-elsewhere"),
    object("postgresql.cnpg.io/v1", "Cluster", "secret", { spec: { storage: SECRET } }),
    object("snapshot.storage.k8s.io/v1", "VolumeSnapshot", "c"),
    object("objectstorage.k8s.io/v1alpha1", "BucketClaim", "e"),
    ...["v1", "apps/v1", "gateway.networking.k8s.io/v1", "cert-manager.io/v1"].map((api) => object(api, "Other", "d")),
  );
  expect(notInspected.map(({ resource }) => resource)).toEqual([
    "postgresql a",
    "RabbitmqCluster b",
    "Kafka pools-elsewhere",
    "Cluster secret",
    "VolumeSnapshot c",
    "BucketClaim e",
  ]);
});
