import type { Field } from "../../../lib/util/field";
import type { InventoriedNode, Inventory } from "../../../lib/contracts/inventory";
import type { Observation } from "../../../lib/contracts/upgrade-checks";
import { ClusterError, type ClusterClient } from "../../../lib/client/cluster-client";
import { discover, pathOf, type Discovery } from "../../../lib/client/discovery";
import { listAll, listEach } from "../../../lib/client/fields";
import { fullNameOf, hasCondition, nameOf } from "../../../lib/kubernetes/metadata";

export interface Expected {
  /** A minor version or a patch version. */
  readonly version: string;
  readonly proxyMode: string;
}

type CheckFacts = Omit<Observation, "check">;

/** Collects the facts for each check. `evaluateCriteria` decides what they mean. */
export async function observe(client: ClusterClient, inventory: Inventory, expected: Expected): Promise<Observation[]> {
  const { version = "", nodes, gaps } = inventory;
  const isExpected = (actual: string) => `${actual.replace(/^v|[-+].*$/g, "")}.`.startsWith(`${expected.version}.`);
  const ofNodes = (
    factOf: (node: InventoriedNode) => string | undefined,
    isRight: (fact: string) => boolean,
  ): CheckFacts => ({
    examined: nodes.length,
    failing: nodes.flatMap((node) =>
      [factOf(node) ?? []].flat().flatMap((fact) => (isRight(fact) ? [] : `${node.name}: ${fact}`)),
    ),
    unseen: nodes.flatMap((node) => (factOf(node) === undefined ? node.name : [])),
    obstacle:
      nodes.length > 0
        ? undefined
        : (gaps.find(({ topic }) => topic === "nodes")?.reason ?? "The cluster has no node."),
  });
  const discovery = discover(client);
  const [workloads, metrics, migrations] = await Promise.all([
    orObstacle(unavailableWorkloads(client)),
    orObstacle(discovery.then((apis) => metricsApi(client, apis))),
    orObstacle(discovery.then((apis) => unfinishedMigrations(client, apis))),
  ]);
  return [
    { check: "control-plane-version", ...factsOf(1, isExpected(version) ? [] : [version]) },
    { check: "kubelet-versions", ...ofNodes(({ kubelet }) => kubelet, isExpected) },
    { check: "nodes-ready", ...ofNodes(stateOf, (state) => state === "Ready") },
    // Only the kubelet's answer counts, because a pool's record may be outdated.
    {
      check: "cgroup-v2",
      ...ofNodes(
        (node) => (node.cgroupFrom === "kubelet" ? node.cgroup : undefined),
        (mode) => mode === "v2",
      ),
    },
    {
      check: "proxy-mode",
      ...ofNodes(
        ({ proxyMode }) => proxyMode,
        (mode) => mode === expected.proxyMode,
      ),
    },
    { check: "workloads", ...workloads },
    { check: "metrics-api", ...metrics },
    { check: "migrations", ...migrations },
  ];
}

const factsOf = (examined: number, failing: readonly string[]): CheckFacts => ({ examined, failing, unseen: [] });

const stateOf = ({ ready }: InventoriedNode) => (ready ? "Ready" : "not Ready");

/** For each kind, the fields that hold the desired, available and updated numbers of pods. */
const WORKLOADS = [
  ["Deployment", ["spec", "replicas"], "availableReplicas", "updatedReplicas"],
  ["StatefulSet", ["spec", "replicas"], "availableReplicas", "updatedReplicas"],
  ["DaemonSet", ["status", "desiredNumberScheduled"], "numberAvailable", "updatedNumberScheduled"],
] as const;

async function unavailableWorkloads(client: ClusterClient): Promise<CheckFacts> {
  const failing: string[] = [];
  let examined = 0;
  for (const [kind, [part, wantedAt], availableAt, updatedAt] of WORKLOADS) {
    for await (const workload of listEach(client, `/apis/apps/v1/${kind.toLowerCase()}s`)) {
      examined++;
      const wanted = workload.get(part, wantedAt).number() ?? 0;
      const available = workload.get("status", availableAt).number() ?? 0;
      const fault =
        available < wanted
          ? `${available} of ${wanted} available`
          : isRollingOut(workload, wanted, updatedAt)
            ? "its rollout has not ended"
            : "";
      if (fault) failing.push(`${kind} ${fullNameOf(workload)}: ${fault}`);
    }
  }
  return factsOf(examined, failing);
}

/** Old pods can keep a workload available while none of the new ones starts. */
export function isRollingOut(workload: Field, wanted: number, updatedAt: string): boolean {
  const status = (key: string) => workload.get("status", key).number() ?? 0;
  if (status("observedGeneration") < (workload.get("metadata", "generation").number() ?? 0)) return true;
  const strategy = workload.get("spec", "updateStrategy");
  if (workload.get("spec", "paused").raw === true || strategy.get("type").raw === "OnDelete") return false;
  const heldBack = strategy.get("rollingUpdate", "partition").number() ?? 0;
  return status(updatedAt) < Math.max(wanted, status("replicas")) - heldBack;
}

/** Autoscalers need the metrics API, and a broken one blocks the deletion of every namespace. */
async function metricsApi(client: ClusterClient, { resources }: Discovery): Promise<CheckFacts> {
  const nodes = resources.find(({ group, plural }) => group === "metrics.k8s.io" && plural === "nodes");
  if (!nodes) return factsOf(1, ["metrics.k8s.io is not served"]);
  try {
    return factsOf(1, (await listAll(client, pathOf(nodes))).length > 0 ? [] : ["metrics.k8s.io knows of no node"]);
  } catch (error) {
    if (!(error instanceof ClusterError) || (error.status ?? 0) < 500) throw error;
    return factsOf(1, [`metrics.k8s.io answers ${String(error.status)}`]);
  }
}

async function unfinishedMigrations(client: ClusterClient, { resources }: Discovery): Promise<CheckFacts> {
  const api = resources.find(
    ({ group, plural }) => group === "storagemigration.k8s.io" && plural === "storageversionmigrations",
  );
  const migrations = api ? await listAll(client, pathOf(api)) : [];
  const unfinished = migrations.filter((migration) => !hasCondition(migration, "Succeeded"));
  return factsOf(
    migrations.length,
    unfinished.map((one) => `${nameOf(one)}: ${hasCondition(one, "Failed") ? "failed" : "not finished"}`),
  );
}

function orObstacle(seen: Promise<CheckFacts>): Promise<CheckFacts> {
  return seen.catch((error: unknown) => {
    if (!(error instanceof ClusterError)) throw error;
    return { ...factsOf(0, []), obstacle: error.message };
  });
}
