import * as pulumi from "@pulumi/pulumi";
import { QdrantFolder, QdrantPort } from "../../../kubernetes/ai/qdrant";
import { GeneratedKey } from "../../../kubernetes/generated-key";
import { qdrantImage } from "../../../kubernetes/images/defaults";
import { Label } from "../../../kubernetes/labels";
import type { SecretKeyArgs } from "../../pods/container-args";
import type { Pod } from "../../pods/pod-args";
import { mountAll } from "../../pods/volume";
import type { Workload } from "../../workloads/hardened-workload-args";
import { placementOf } from "../shared/args";
import { behindSidecar, HELPER_RESOURCES, POD_ORDINAL, withMetricsPort, workloadOf } from "../shared/pods";
import { callersOf, tokenSettingsOf } from "./access";
import { versionOf } from "./args";
import { callsToPeers, historyVolume, SETTINGS_FLAG, settingsVolume, type Keeper } from "./keeper";

export const STORAGE_VOLUME = "storage";

/** The unprivileged image's own. */
const QDRANT_USER = 1000;

/** Qdrant keeps several files open for each segment. The flags are those that the container "join" has chosen. */
const START = `ulimit -n "$(ulimit -Hn)"; flags=$(cat ${QdrantFolder.peer}/flags); exec /qdrant/qdrant $flags`;

const ENV = {
  QDRANT__SERVICE__HOST: "127.0.0.1",
  QDRANT__SERVICE__JWT_RBAC: "true",
  QDRANT__SERVICE__ENFORCE_INTERNAL_AUTH: "true",
  QDRANT__SERVICE__METRICS_PORT: String(QdrantPort.metrics),
  QDRANT__SERVICE__ENABLE_SNAPSHOT_URL_RECOVERY: "false",
  QDRANT__SERVICE__ENABLE_CORS: "false",
  QDRANT__SERVICE__ENABLE_STATIC_CONTENT: "false",
  // On one pod too: turning it on later could lose data.
  QDRANT__CLUSTER__ENABLED: "true",
  // On the encrypted volume, and not on the node's disk.
  QDRANT__STORAGE__SNAPSHOTS_PATH: `${QdrantFolder.storage}/snapshots`,
  QDRANT__STORAGE__COLLECTION__REPLICATION_FACTOR: "2",
  QDRANT__AUDIT__ENABLED: "true",
  QDRANT__AUDIT__DIR: `${QdrantFolder.storage}/audit`,
  // The sidecar writes that header.
  QDRANT__AUDIT__TRUST_FORWARDED_HEADERS: "true",
  QDRANT__TELEMETRY_DISABLED: "true",
  QDRANT__LOGGER__FORMAT: "json",
  QDRANT_INIT_FILE_PATH: "/tmp/initialized",
};

/** Nothing in it depends on the number of peers, so a change of that restarts none. */
export function peerPod(keeper: Keeper, key: SecretKeyArgs): { workload: Workload; pod: Pod } {
  const { labels, dataClassification, metricsFrom } = keeper.store;
  const workload = {
    ...withMetricsPort(peerWorkload(keeper, key), metricsFrom),
    labels: { ...labels, [Label.dataClassification]: dataClassification },
  };
  const withOrdinal = <T extends object>(container: T) => ({ ...container, envFromFields: { ORDINAL: POD_ORDINAL } });
  const placed = {
    ...workload,
    sidecars: workload.sidecars.map(withOrdinal),
    initContainers: workload.initContainers.map(withOrdinal),
  };
  const pod = behindSidecar(placed, keeper.store, {
    ports: [{ tokenPort: QdrantPort.tokens }, { tokenPort: QdrantPort.tokens }, { isQuiet: true }],
    // A peer fetches a shard from another's REST port.
    outbound: callsToPeers(keeper, [QdrantPort.rest, QdrantPort.peers]),
    metricsPort: QdrantPort.metrics,
  });
  return { workload, pod };
}

function peerWorkload({ name, store, program }: Keeper, key: SecretKeyArgs): Workload {
  const shared = mountAll([
    // The StatefulSet puts each pod's own claim in its place.
    { volume: STORAGE_VOLUME, path: QdrantFolder.storage, source: { claim: { name: STORAGE_VOLUME } } },
    { volume: "peer", path: QdrantFolder.peer, source: { scratch: { size: "1Mi" } } },
  ]);
  const keepers = mountAll([settingsVolume(tokenSettingsOf(name, store)), historyVolume(name)]);
  const keeping = (verb: string) => ({
    ...program.container,
    args: [verb, "--ordinal=$(ORDINAL)", SETTINGS_FLAG],
    envFromSecrets: { [GeneratedKey.variable]: key },
    resources: HELPER_RESOURCES,
    mounts: [...program.container.mounts, ...shared.mounts, ...keepers.mounts],
  });

  return workloadOf(name, store, {
    container: {
      image: store.image ?? pulumi.output(versionOf(store)).apply(qdrantImage),
      command: ["/bin/sh", "-ec", START],
      env: ENV,
      envFromSecrets: { QDRANT__SERVICE__API_KEY: key },
      resources: store.resources,
      ports: [
        { name: "http", port: QdrantPort.rest },
        { name: "grpc", port: QdrantPort.grpc },
        { name: "peers", port: QdrantPort.peers },
      ],
      mounts: shared.mounts,
      // No liveness probe: a restart while it loads or recovers shards only makes that longer.
      readinessProbe: {
        http: { path: "/readyz", port: QdrantPort.rest },
        periodSeconds: 5,
        timeoutSeconds: 5,
        failureThreshold: 6,
      },
    },
    sidecars: [{ name: "keeper", ...keeping("serve") }],
    initContainers: [{ name: "join", ...keeping("join") }],
    volumes: { ...program.volumes, ...shared.volumes, ...keepers.volumes },
    runAsUser: QDRANT_USER,
    runAsGroup: QDRANT_USER,
    terminationGracePeriodSeconds: 120,
    trustDomain: store.trustDomain,
    callers: callersOf(name, store),
    allowTo: [{ workload: name, ports: [QdrantPort.rest, QdrantPort.peers] }],
    ...placementOf(store),
  });
}
