import type { Field } from "../../kubernetes/field";
import type { InventoriedNode, Inventory } from "../../kubernetes/inventory";
import type { Observation } from "../../kubernetes/upgrade-checks";
import { ClusterError, type ClusterClient } from "../client";
import { discover, pathOf, type Discovery } from "../discovery";
import { fullNameOf, hasCondition, listAll, listEach, nameOf } from "../list";

export interface Expected {
  /** A minor, or a patch release. */
  readonly version: string;
  readonly proxyMode: string;
}

type Seen = Omit<Observation, "check">;

/** Looks at what an upgrade should have left. It judges nothing. */
export async function observe(client: ClusterClient, inventory: Inventory, expected: Expected): Promise<Observation[]> {
  const { version = "", nodes, gaps } = inventory;
  const isExpected = (actual: string) => `${actual.replace(/^v|[-+].*$/g, "")}.`.startsWith(`${expected.version}.`);
  const ofNodes = (
    factOf: (node: InventoriedNode) => string | undefined,
    isRight: (fact: string) => boolean,
  ): Seen => ({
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
    { check: "control-plane-version", ...among(1, isExpected(version) ? [] : [version]) },
    { check: "kubelet-versions", ...ofNodes(({ kubelet }) => kubelet, isExpected) },
    { check: "nodes-ready", ...ofNodes(stateOf, (state) => state === "Ready") },
    // What a pool once saw is not the live result.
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

const among = (examined: number, failing: readonly string[]): Seen => ({ examined, failing, unseen: [] });

const stateOf = ({ ready }: InventoriedNode) => (ready ? "Ready" : "not Ready");

/** For each kind: where it says how many pods it wants, and where it counts the available and the new ones. */
const WORKLOADS = [
  ["Deployment", ["spec", "replicas"], "availableReplicas", "updatedReplicas"],
  ["StatefulSet", ["spec", "replicas"], "availableReplicas", "updatedReplicas"],
  ["DaemonSet", ["status", "desiredNumberScheduled"], "numberAvailable", "updatedNumberScheduled"],
] as const;

async function unavailableWorkloads(client: ClusterClient): Promise<Seen> {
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
  return among(examined, failing);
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

/** Autoscalers are blind without it, and a broken one holds up the deletion of every namespace. */
async function metricsApi(client: ClusterClient, { resources }: Discovery): Promise<Seen> {
  const nodes = resources.find(({ group, plural }) => group === "metrics.k8s.io" && plural === "nodes");
  if (!nodes) return among(1, ["metrics.k8s.io is not served"]);
  try {
    return among(1, (await listAll(client, pathOf(nodes))).length > 0 ? [] : ["metrics.k8s.io knows of no node"]);
  } catch (error) {
    if (!(error instanceof ClusterError) || (error.status ?? 0) < 500) throw error;
    return among(1, [`metrics.k8s.io answers ${String(error.status)}`]);
  }
}

async function unfinishedMigrations(client: ClusterClient, { resources }: Discovery): Promise<Seen> {
  const api = resources.find(
    ({ group, plural }) => group === "storagemigration.k8s.io" && plural === "storageversionmigrations",
  );
  const migrations = api ? await listAll(client, pathOf(api)) : [];
  const unfinished = migrations.filter((migration) => !hasCondition(migration, "Succeeded"));
  return among(
    migrations.length,
    unfinished.map((one) => `${nameOf(one)}: ${hasCondition(one, "Failed") ? "failed" : "not finished"}`),
  );
}

function orObstacle(seen: Promise<Seen>): Promise<Seen> {
  return seen.catch((error: unknown) => {
    if (!(error instanceof ClusterError)) throw error;
    return { ...among(0, []), obstacle: error.message };
  });
}
