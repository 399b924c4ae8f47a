import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { retainOptions, forceFieldManager } from "../../core/retention";
import type { SecretKeyArgs } from "../../pod/container-args";
import { selectorOf } from "../../pod/pod";
import { createChecked } from "../../core/server-check";
import {
  createDisruptionBudget,
  createHeadlessService,
  createSupportResources,
  createTemplate,
  timeoutAnnotation,
} from "../../workloads/workload-objects";
import { FIELD_MANAGER, peersServiceOf, type QdrantContext } from "./context";
import { peerPod, STORAGE_VOLUME } from "./pod";
import { settingAnnotationsOf } from "./tracked-settings";

const POD_TIMEOUT_SECONDS = 1200;

/** Creates the StatefulSet, and a patch for each of its claims, through which a claim can grow and get new labels. */
export function createPeers(
  context: QdrantContext,
  key: SecretKeyArgs,
  dependsOn: pulumi.Resource[],
): k8s.apps.v1.StatefulSet {
  const { name, store, parent } = context;
  const { workload, pod } = peerPod(context, key);
  const support = createSupportResources(name, workload, { parent });
  const headlessService = createHeadlessService(peersServiceOf(name), store.namespace, name, parent);
  const { metadata, spec } = createTemplate(support, pod).template;

  // The anti-affinity is required, because two copies of a shard on one node would be lost together.
  const separateNodes = { topologyKey: "kubernetes.io/hostname", labelSelector: { matchLabels: selectorOf(name) } };
  const affinity = {
    ...spec.affinity,
    podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [separateNodes] },
  };
  const volumes = spec.volumes.filter((volume) => volume.name !== STORAGE_VOLUME);
  const claim = {
    accessModes: ["ReadWriteOnce"],
    storageClassName: store.encryptedStorageClass,
    resources: { requests: { storage: store.storageSize } },
  };
  const manifest = {
    metadata: {
      ...support.metadata,
      annotations: { ...settingAnnotationsOf(store), ...timeoutAnnotation(store.replicas, POD_TIMEOUT_SECONDS) },
    },
    spec: {
      replicas: store.replicas,
      serviceName: peersServiceOf(name),
      // After an outage, no peer is ready until most of them run.
      podManagementPolicy: "Parallel",
      persistentVolumeClaimRetentionPolicy: { whenDeleted: "Retain", whenScaled: "Retain" },
      selector: { matchLabels: selectorOf(name) },
      template: { metadata, spec: { ...spec, affinity, volumes } },
      volumeClaimTemplates: [{ metadata: { name: STORAGE_VOLUME, labels: support.metadata.labels }, spec: claim }],
    },
  };
  createDisruptionBudget(support);
  // A claim template is immutable. A change to it would replace the StatefulSet, and would reach no existing claim.
  const opts = pulumi.mergeOptions(support.controllerOptions, {
    dependsOn: [headlessService, ...dependsOn],
    ignoreChanges: ["spec.volumeClaimTemplates"],
  });
  const peers = createChecked(k8s.apps.v1.StatefulSet, name, manifest, opts);

  for (let ordinal = 0; ordinal < store.replicas; ordinal++) {
    const annotations = { ...forceFieldManager(FIELD_MANAGER), "pulumi.com/skipAwait": "true" };
    new k8s.core.v1.PersistentVolumeClaimPatch(
      `${name}-${ordinal}`,
      {
        metadata: {
          name: `${STORAGE_VOLUME}-${name}-${ordinal}`,
          namespace: store.namespace,
          labels: support.metadata.labels,
          annotations,
        },
        spec: claim,
      },
      { ...retainOptions(parent), dependsOn: peers },
    );
  }
  return peers;
}
