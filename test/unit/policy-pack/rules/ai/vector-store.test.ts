import { dump } from "js-yaml";
import { vectorStore } from "../../../../../policy-pack/rules/ai/vector-store";
import { APP, envOf, service } from "../../support/ai";
import { container, object } from "../../support/objects";
import { advisory, mandatory, ruleTable, undetermined } from "../../support/rule-table";

const SOUND = {
  QDRANT__SERVICE__API_KEY: { secretKeyRef: { name: "qdrant", key: "key" } },
  QDRANT__TELEMETRY_DISABLED: "true",
  QDRANT__SERVICE__ENABLE_SNAPSHOT_URL_RECOVERY: "false",
};
const storage = { name: "storage", mountPath: "/qdrant/storage" };

function qdrant({
  env = SOUND,
  mounts = [],
  volumes = [],
  labels = { "plimsoll/data-classification": "internal" },
  ...spec
} = {}) {
  const app = container({ image: "qdrant/qdrant:v1.20.3", env: envOf(env), volumeMounts: [storage, ...mounts] });
  return object("apps/v1", "StatefulSet", {
    spec: {
      template: { metadata: { labels: { app: "api", ...labels } }, spec: { containers: [app], volumes } },
      volumeClaimTemplates: [{ metadata: { name: "storage" }, spec: { storageClassName: "fast" } }],
      ...spec,
    },
  });
}

/** As the makers' chart does it. */
const fromFiles = qdrant({
  env: {},
  mounts: ["production", "local"].map((name) => ({
    name,
    mountPath: `/qdrant/config/${name}.yaml`,
    subPath: `${name}.yaml`,
  })),
  volumes: [
    { name: "production", configMap: { name: "api" } },
    { name: "local", secret: { secretName: "api" } },
  ],
});
const production = (settings) => object("v1", "ConfigMap", { data: { "production.yaml": dump(settings) } });
const local = (api_key) => object("v1", "Secret", { data: { "local.yaml": btoa(dump({ service: { api_key } })) } });
const sound = { telemetry_disabled: true, service: { enable_snapshot_url_recovery: false, api_key: "from-the-map" } };

const storageClass = (provisioner, parameters = {}, annotations = {}) =>
  object(
    "storage.k8s.io/v1",
    "StorageClass",
    { provisioner, parameters },
    { name: "fast", namespace: undefined, annotations },
  );
const CLASS = "spec.volumeClaimTemplates[0].spec.storageClassName";
const keyless = qdrant({ env: { ...SOUND, QDRANT__SERVICE__API_KEY: "" } });
const clustered = { ...SOUND, QDRANT__CLUSTER__ENABLED: "true" };

ruleTable(vectorStore, {
  passing: {
    "a sound store on another stack's class": { given: qdrant() },
    "settings in mounted files": { given: [fromFiles, production(sound), local("a-key")] },
    "peers behind a sidecar": { given: qdrant({ env: { ...clustered, QDRANT__SERVICE__HOST: "127.0.0.1" } }) },
    "a class that encrypts": { given: [qdrant(), storageClass("ebs.csi.aws.com", { encrypted: "true" })] },
    "a class that says what encrypts it": {
      given: [qdrant(), storageClass("csi.example.com", {}, { "plimsoll/encrypted-by": "the array" })],
    },
  },
  failing: {
    "an empty key": { given: keyless, finds: advisory(APP, { message: "no key" }) },
    "no key, published": {
      given: [keyless, service({ type: "LoadBalancer" })],
      finds: mandatory(APP, { message: "no key" }),
    },
    "an empty key in the file that is read last": {
      given: [fromFiles, production(sound), local("")],
      finds: advisory(APP, { message: "no key" }),
    },
    "a key, published": {
      given: [qdrant(), service({ type: "NodePort" })],
      finds: advisory(APP, { message: "outside the cluster" }),
    },
    "a Secret that is not in the input": {
      given: [fromFiles, production({ telemetry_disabled: true })],
      finds: undetermined(APP),
    },
    "open peers with one copy": {
      given: qdrant({ env: clustered, replicas: 3 }),
      finds: [advisory(APP, { message: "can join the cluster" }), advisory(APP, { message: "on only one" })],
    },
    "the defaults for telemetry and recovery": {
      given: qdrant({ env: { QDRANT__SERVICE__API_KEY: "k" } }),
      finds: [advisory(APP, { fix: "telemetry_disabled" }), advisory(APP, { message: "fetch any address" })],
    },
    "no classification": {
      given: qdrant({ labels: {} }),
      finds: advisory('spec.template.metadata.labels["plimsoll/data-classification"]'),
    },
    "a class that does not encrypt": {
      given: [qdrant(), storageClass("ebs.csi.aws.com")],
      finds: advisory(CLASS, { message: "does not encrypt" }),
    },
    "a class of NFS": {
      given: [qdrant(), storageClass("efs.csi.aws.com", { encrypted: "true" })],
      finds: mandatory(CLASS, { message: "corrupts" }),
    },
    "volumes that go with the pods": {
      given: qdrant({ persistentVolumeClaimRetentionPolicy: { whenScaled: "Delete" } }),
      finds: advisory("spec.persistentVolumeClaimRetentionPolicy"),
    },
    "no volume that lasts": {
      given: qdrant({ volumeClaimTemplates: [], volumes: [{ name: "storage", emptyDir: {} }] }),
      finds: advisory("spec.template.spec.volumes[0].emptyDir"),
    },
  },
});
