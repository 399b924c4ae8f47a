// Custom resources for which an operator keeps data.
import { annotationOf, labelOf } from "../../lib/kubernetes/metadata";
import type { Field } from "../../lib/util/field";
import type { Manifest } from "../../lib/kubernetes/manifest";
import type { Claim } from "./types";
import { kindOf, type StackObject, type StackObjects } from "./stack-objects";

export const POSTGRES_CLUSTER = "Cluster.postgresql.cnpg.io";
const [KAFKA, NODE_POOL] = ["Kafka.kafka.strimzi.io", "KafkaNodePool.kafka.strimzi.io"];

/** Returns undefined unless the kind is one that describes its volumes in its own format. */
export function operatorClaimsIn(manifest: Manifest): Claim[] | undefined {
  const spec = manifest.root.get("spec");
  switch (kindOf(manifest)) {
    case POSTGRES_CLUSTER:
      return postgresClaims(spec);
    case KAFKA:
      return ["kafka", "zookeeper"].flatMap((part) => kafkaClaims(spec.get(part)));
    case NODE_POOL:
      return kafkaClaims(spec);
    default:
      return undefined;
  }
}

function postgresClaims(spec: Field): Claim[] {
  const tablespaces = spec.get("tablespaces").items();
  const volumes = [spec.get("storage"), spec.get("walStorage"), ...tablespaces.map((one) => one.get("storage"))];
  return volumes
    .filter((volume) => volume.isPresent)
    .map((volume) => {
      const [own, template] = [volume.get("storageClass"), volume.get("pvcTemplate")];
      return {
        template: volume,
        size: volume.get("size").scalar() ?? template.get("resources", "requests", "storage").scalar(),
        copies: spec.get("instances").isAbsent ? 1 : spec.get("instances").number(),
        storageClass: own.isAbsent ? template.get("storageClassName") : own,
      };
    });
}

function kafkaClaims(nodes: Field): Claim[] {
  const storage = nodes.get("storage");
  return (storage.get("type").raw === "jbod" ? storage.get("volumes").items() : [storage])
    .filter((volume) => volume.get("type").raw === "persistent-claim")
    .map((volume) => ({
      template: nodes.get("template", "persistentVolumeClaim"),
      size: volume.get("size").scalar(),
      copies: nodes.get("replicas").number(),
      storageClass: volume.get("class"),
    }));
}

/** The Kafka cluster of a node pool, from which the pool inherits the templates of its pods and claims. */
export function kafkaOf(pool: StackObject, objects: StackObjects): readonly StackObject[] {
  if (kindOf(pool.manifest) !== NODE_POOL) return [];
  return objects.named(pool, KAFKA, labelOf(pool.live, "strimzi.io/cluster") ?? "");
}

/** The Kafka clusters whose volumes are listed with their node pools. */
export const withNodePools = (objects: StackObjects) =>
  new Set(objects.ofKind(NODE_POOL).flatMap((pool) => kafkaOf(pool, objects)));

/** CloudNativePG keeps a hibernated cluster's claims, runs no pods for it, and fails its backups. */
export const isHibernated = ({ live }: StackObject) => annotationOf(live, "cnpg.io/hibernation") === "on";

/** Matches Kubernetes' own groups, and kinds that only hold configuration. Any other kind may hold data. */
const HOLDS_NO_DATA = new RegExp(
  [
    String.raw`^(?!(?:Volume(?:Group)?Snapshot(?:Content)?|Bucket(?:Claim)?)\.)\w+(?:\.\w+|(?:\.[\w-]+)*\.k8s\.io)?$`,
    String.raw`\.(?:velero\.io|cert-manager\.io|cilium\.io|projectcalico\.org|istio\.io|kyverno\.io|gatekeeper\.sh)$`,
    String.raw`\.(?:external-secrets\.io|keda\.sh|metallb\.io|traefik\.io|karpenter\.sh|barmancloud\.cnpg\.io)$`,
    String.raw`^(?:ServiceMonitor|PodMonitor|Probe|PrometheusRule|ScrapeConfig|AlertmanagerConfig)\.monitoring\.coreos\.com$`,
    String.raw`^(?:ScheduledBackup|Pooler|Database|ImageCatalog|ClusterImageCatalog)\.postgresql\.cnpg\.io$`,
    String.raw`^Kafka(?:Topic|User)\.kafka\.strimzi\.io$`,
  ].join("|"),
);

export const mayHoldData = (manifest: Manifest) => !HOLDS_NO_DATA.test(kindOf(manifest));
