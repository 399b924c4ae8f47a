import { QdrantPort } from "../../../../lib/contracts/ai/qdrant";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { anyKindOf } from "../../../../lib/kubernetes/manifest";
import { isLoopback, serverProgramOf } from "../shared/servers";
import { Label } from "../../../../lib/contracts/labels";
import { exposes, ExposureIndex, type Exposure } from "../shared/exposure-index";
import { HIDDEN, QdrantFiles, type QdrantKey, type QdrantSettings } from "./qdrant-settings";
import { QdrantStorage } from "./qdrant-storage";
import { UNKNOWN_ELSEWHERE, type Undetermined, type Outcome, type Problem, type Rule } from "../../../engine/rule";

const practice = (value: string, message: string, fix: string): Problem => ({
  severity: "practice",
  message,
  fix,
  value,
});

const NO_KEY = practice(
  "no-key",
  "Qdrant has no key, or an empty one, so whoever reaches it can read and delete everything.",
  "Set service.api_key from a Secret.",
);
const PUBLISHED = practice(
  "published",
  "Qdrant can be reached from outside the cluster, with one key for all.",
  "Keep its Service at ClusterIP, with no ingress.",
);
const OPEN_PEERS = practice(
  "open-peers",
  "The peers' port checks no key, or has no TLS, so whoever reaches it can join the cluster.",
  "Set service.enforce_internal_auth and cluster.p2p.enable_tls, or put the peers behind a sidecar.",
);
const ONE_COPY = practice(
  "one-copy",
  "There are several peers, but a new collection has each shard on only one.",
  "Set storage.collection.replication_factor to 2 or more.",
);
const TELEMETRY = practice("telemetry", "Qdrant reports to its makers.", "Set telemetry_disabled to true.");
const URL_RECOVERY = practice(
  "fetches",
  "A caller can have Qdrant fetch any address, as a snapshot.",
  "Set service.enable_snapshot_url_recovery to false.",
);
const UNCLASSIFIED = practice(
  "unclassified",
  "The store does not say how sensitive its data is.",
  `Give its pods the label ${Label.dataClassification}.`,
);

const SETTINGS_ELSEWHERE: Undetermined = {
  undetermined: true,
  message: "Some of Qdrant's settings come from an object or a file that cannot be read here.",
  fix: "Check that object too, or set them in the container's own env.",
  value: "settings-elsewhere",
};

export const vectorStore: Rule = {
  id: "vector-store",
  docs: {
    summary: "Qdrant has a key, closed peers, a classification, and durable, encrypted block storage.",
    why:
      "Vectors give away the text that they were made from. Settings are read from the container's variables, and from " +
      "the ConfigMaps and Secrets that it mounts under `/qdrant/config`. Mandatory: no key on a store that a NodePort or a " +
      "public load balancer publishes, and NFS, SMB or FUSE as its storage. Good practice: no key, or an empty one; being " +
      "published in any way; peers without a key or TLS; one copy of each shard on several peers; telemetry; snapshots from " +
      `addresses; no label \`${Label.dataClassification}\`; volumes that go with the pods; and a StorageClass in the ` +
      "input that does not show encryption.",
    fix: "Use `QdrantCluster`, or change the setting as the finding says.",
    dora: "Art. 9(2) and (3), 12(1); RTS Art. 6(2)(a) and 11(2)",
  },
  create(_settings, context) {
    const [services, files, storage] = [new ExposureIndex(), new QdrantFiles(), new QdrantStorage()] as const;
    return {
      concerns: (type) => exposes(type) || anyKindOf(Kind.ConfigMap, Kind.Secret, Kind.StorageClass)(type),
      object(manifest) {
        services.add(manifest);
        files.add(manifest);
        storage.add(manifest);
      },
      container(container, pod) {
        if (serverProgramOf(container) !== "qdrant") return;
        const settings = files.settingsOf(container, pod);
        const hasPeers = (pod.owner.root.get("spec", "replicas").number() ?? 1) > 1;
        context.defer(
          container,
          checkAccess.bind(
            undefined,
            settings,
            services.exposureOf(container, pod, [QdrantPort.rest, QdrantPort.grpc, QdrantPort.peers]),
          ),
        );
        for (const check of [
          checkPeers,
          checkTelemetry,
          checkSnapshotRecovery,
          ...(hasPeers ? [checkReplication] : []),
        ]) {
          context.defer(container, unlessIncomplete.bind(undefined, settings, check));
        }
        storage.check(container, pod, context);
        const classification = pod.metadata.get("labels", Label.dataClassification);
        if (classification.isAbsent) context.report(classification, UNCLASSIFIED);
      },
    };
  },
};

type Values = QdrantSettings["values"];

/** A hidden value is assumed to be right, because a key from a Secret must pass. */
const isSetTo = (values: Values, key: QdrantKey, wanted: string) =>
  [wanted, HIDDEN].includes(values[key]?.toLowerCase() ?? "");
const isOnLoopback = (values: Values) => isLoopback(values["service.host"] ?? "");

function checkAccess(settingsOf: () => QdrantSettings, exposureOf: () => Exposure | undefined): Outcome {
  const { values, isComplete } = settingsOf();
  const level = isOnLoopback(values) ? "cluster" : exposureOf();
  const hasKey = Boolean(values["service.api_key"] || values["service.read_only_api_key"]);
  if (!isComplete && wouldReport(values, hasKey)) return SETTINGS_ELSEWHERE;
  if (!level) return UNKNOWN_ELSEWHERE;
  const value = { hasKey, reach: level };
  if (!hasKey) return { ...NO_KEY, severity: level === "outside" ? "breaking" : "practice", value };
  return level === "cluster" ? undefined : { ...PUBLISHED, value };
}

/** Whether these settings would cause a finding if they were complete. One undetermined finding then replaces all. */
function wouldReport(values: Values, hasKey: boolean): boolean {
  return !hasKey || [checkPeers, checkTelemetry, checkSnapshotRecovery].some((check) => check(values));
}

function unlessIncomplete(settingsOf: () => QdrantSettings, check: (values: Values) => Outcome): Outcome {
  const { values, isComplete } = settingsOf();
  return isComplete ? check(values) : undefined;
}

function checkPeers(values: Values): Outcome {
  if (values["cluster.enabled"] !== "true" || isOnLoopback(values)) return undefined;
  const hasTls = isSetTo(values, "cluster.p2p.enable_tls", "true");
  const checksKey = isSetTo(values, "service.enforce_internal_auth", "true");
  return hasTls && checksKey ? undefined : { ...OPEN_PEERS, value: { hasTls, checksKey } };
}

function checkTelemetry(values: Values): Outcome {
  return isSetTo(values, "telemetry_disabled", "true") ? undefined : TELEMETRY;
}

function checkSnapshotRecovery(values: Values): Outcome {
  return isSetTo(values, "service.enable_snapshot_url_recovery", "false") ? undefined : URL_RECOVERY;
}

function checkReplication(values: Values): Outcome {
  return (values["storage.collection.replication_factor"] ?? "1") === "1" ? ONE_COPY : undefined;
}
