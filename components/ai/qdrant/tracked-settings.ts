import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { forceFieldManager, retainOptions } from "../../core/retention";
import { versionOf, type Qdrant } from "./args";
import { appliedSettingsNameOf, FIELD_MANAGER, historyNameOf, type QdrantContext } from "./context";

// A change of these settings can lose data. They are stored as annotations, so that an admission policy can compare
// each new value with the stored one.

export const SettingAnnotation = {
  peers: "plimsoll/peers",
  shrinkFrom: "plimsoll/shrink-from",
  version: "plimsoll/qdrant-version",
  storageClass: "plimsoll/storage-class",
  storageSize: "plimsoll/storage-size",
};

export function settingAnnotationsOf(store: Qdrant): Record<string, pulumi.Input<string>> {
  return {
    [SettingAnnotation.peers]: String(store.replicas),
    [SettingAnnotation.shrinkFrom]: String(store.shrinkFrom ?? 0),
    [SettingAnnotation.version]: versionOf(store),
    [SettingAnnotation.storageClass]: store.encryptedStorageClass,
    [SettingAnnotation.storageSize]: store.storageSize,
  };
}

/**
 * Creates the ConfigMap in which the keeper records the cluster's history. The pods wait for it, so its annotations also
 * protect volumes that an earlier `pulumi destroy` has left.
 */
export function createHistory({ name, store, parent }: QdrantContext): pulumi.Resource {
  return createAnnotatedConfigMap(historyNameOf(name), store, retainOptions(parent));
}

/**
 * Creates the ConfigMap that holds the settings that were last applied. A preview always tries it on the API server,
 * whereas it tries the StatefulSet only if all of that is known.
 */
export function createAppliedSettings({ name, store, parent }: QdrantContext, peers: pulumi.Resource): pulumi.Resource {
  return createAnnotatedConfigMap(appliedSettingsNameOf(name), store, { ...retainOptions(parent), dependsOn: peers });
}

function createAnnotatedConfigMap(name: string, store: Qdrant, opts: pulumi.CustomResourceOptions): pulumi.Resource {
  const annotations = { ...settingAnnotationsOf(store), ...forceFieldManager(FIELD_MANAGER) };
  return new k8s.core.v1.ConfigMapPatch(name, { metadata: { name, namespace: store.namespace, annotations } }, opts);
}
