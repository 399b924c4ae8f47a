import * as pulumi from "@pulumi/pulumi";
import { QdrantFolder, QdrantPort } from "../../../lib/contracts/ai/qdrant";
import { GeneratedKey } from "../../../lib/contracts/generated-key";
import { qdrantImage } from "../../../lib/contracts/images/defaults";
import { Label } from "../../../lib/contracts/labels";
import { mergeMaps } from "../../core/maps";
import type { SecretKeyArgs } from "../../pod/container-args";
import type { Pod } from "../../pod/pod-args";
import { mountAll } from "../../pod/volume";
import type { Workload } from "../../workloads/hardened-workload-args";
import { placementOf } from "../../pod/placement";
import { podWithSidecar, HELPER_RESOURCES, POD_ORDINAL, withMetricsPort, workloadOf } from "../shared/pods";
import { callersOf, tokenSettingsOf } from "./access";
import { versionOf } from "./args";
import type { QdrantContext } from "./context";
import { callsToPeers, historyVolume, SETTINGS_FLAG, settingsVolume } from "./keeper";

export const STORAGE_VOLUME = "storage";

/** The user of the official unprivileged image. */
const QDRANT_USER = 1000;

/** Qdrant keeps several files open for each segment. The flags are those that the container "join" has chosen. */
const START_SCRIPT = `ulimit -n "$(ulimit -Hn)"; flags=$(cat ${QdrantFolder.peer}/flags); exec /qdrant/qdrant $flags`;

const ENV = {
  QDRANT__SERVICE__HOST: "127.0.0.1",
  QDRANT__SERVICE__JWT_RBAC: "true",
  QDRANT__SERVICE__ENFORCE_INTERNAL_AUTH: "true",
  QDRANT__SERVICE__METRICS_PORT: String(QdrantPort.metrics),
  QDRANT__SERVICE__ENABLE_SNAPSHOT_URL_RECOVERY: "false",
  QDRANT__SERVICE__ENABLE_CORS: "false",
  QDRANT__SERVICE__ENABLE_STATIC_CONTENT: "false",
  // Cluster mode is on even for one peer, because turning it on later could lose data.
  QDRANT__CLUSTER__ENABLED: "true",
  // Snapshots stay on the encrypted volume, and off the node's disk.
  QDRANT__STORAGE__SNAPSHOTS_PATH: `${QdrantFolder.storage}/snapshots`,
  QDRANT__STORAGE__COLLECTION__REPLICATION_FACTOR: "2",
  QDRANT__AUDIT__ENABLED: "true",
  QDRANT__AUDIT__DIR: `${QdrantFolder.storage}/audit`,
  // The mutual-TLS sidecar sets the forwarded headers, so callers cannot forge them.
  QDRANT__AUDIT__TRUST_FORWARDED_HEADERS: "true",
  QDRANT__TELEMETRY_DISABLED: "true",
  QDRANT__LOGGER__FORMAT: "json",
  QDRANT_INIT_FILE_PATH: "/tmp/initialized",
};

/** The pod does not depend on the number of peers, so that scaling restarts no peer. */
export function peerPod(context: QdrantContext, key: SecretKeyArgs): { workload: Workload; pod: Pod } {
  const { labels, dataClassification, metricsFrom } = context.store;
  const workload = {
    ...withMetricsPort(peerWorkload(context, key), metricsFrom),
    labels: mergeMaps(labels, { [Label.dataClassification]: dataClassification }) ?? {},
  };
  const withOrdinal = <T extends object>(container: T) => ({ ...container, envFromFields: { ORDINAL: POD_ORDINAL } });
  const withOrdinals = {
    ...workload,
    sidecars: workload.sidecars.map(withOrdinal),
    initContainers: workload.initContainers.map(withOrdinal),
  };
  const pod = podWithSidecar(withOrdinals, context.store, {
    ports: [{ tokenPort: QdrantPort.tokens }, { tokenPort: QdrantPort.tokens }, { isQuiet: true }],
    // A peer fetches a shard from another's REST port.
    outbound: callsToPeers(context, [QdrantPort.rest, QdrantPort.peers]),
    metricsPort: QdrantPort.metrics,
  });
  return { workload, pod };
}

function peerWorkload({ name, store, keeper }: QdrantContext, key: SecretKeyArgs): Workload {
  const shared = mountAll([
    // This claim is a placeholder, which createPeers replaces with the StatefulSet's claim template.
    { volume: STORAGE_VOLUME, path: QdrantFolder.storage, source: { claim: { name: STORAGE_VOLUME } } },
    { volume: "peer", path: QdrantFolder.peer, source: { scratch: { size: "1Mi" } } },
  ]);
  const keeperOnly = mountAll([settingsVolume(tokenSettingsOf(name, store)), historyVolume(name)]);
  const keeperContainer = (subcommand: string) => ({
    ...keeper.container,
    args: [subcommand, "--ordinal=$(ORDINAL)", SETTINGS_FLAG],
    envFromSecrets: { [GeneratedKey.variable]: key },
    resources: HELPER_RESOURCES,
    mounts: [...keeper.container.mounts, ...shared.mounts, ...keeperOnly.mounts],
  });

  return workloadOf(name, store, {
    container: {
      image: store.image ?? pulumi.output(versionOf(store)).apply(qdrantImage),
      command: ["/bin/sh", "-ec", START_SCRIPT],
      env: ENV,
      envFromSecrets: { QDRANT__SERVICE__API_KEY: key },
      resources: store.resources,
      ports: [
        { name: "http", port: QdrantPort.rest },
        { name: "grpc", port: QdrantPort.grpc },
        { name: "peers", port: QdrantPort.peers },
      ],
      mounts: shared.mounts,
      // There is no liveness probe, because a restart only delays a peer that is loading or recovering shards.
      readinessProbe: {
        http: { path: "/readyz", port: QdrantPort.rest },
        periodSeconds: 5,
        timeoutSeconds: 5,
        failureThreshold: 6,
      },
    },
    sidecars: [{ name: "keeper", ...keeperContainer("serve") }],
    initContainers: [{ name: "join", ...keeperContainer("join") }],
    volumes: { ...keeper.volumes, ...shared.volumes, ...keeperOnly.volumes },
    runAsUser: QDRANT_USER,
    runAsGroup: QDRANT_USER,
    terminationGracePeriodSeconds: 120,
    trustDomain: store.trustDomain,
    callers: callersOf(name, store),
    allowTo: [{ workload: name, ports: [QdrantPort.rest, QdrantPort.peers] }],
    ...placementOf(store),
  });
}
