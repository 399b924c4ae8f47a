// Upgrade risks that only a live cluster shows.
import { BUILT_IN_APIS } from "../../../lib/kubernetes/releases/apis";
import { MAX_NODE_SKEW } from "../../../lib/kubernetes/releases/support";
import type { Inventory } from "../../../lib/contracts/inventory";
import type { Risk } from "../../../lib/contracts/upgrade-checks";
import { formatMinor, parseMinor, type Minor } from "../../../lib/kubernetes/version";
import { truncatedList } from "../../../lib/util/wording";
import { ClusterError, type ClusterClient } from "../../../lib/client/cluster-client";
import { discover, pathOf } from "../../../lib/client/discovery";
import { listAll } from "../../../lib/client/fields";
import { fullNameOf } from "../../../lib/kubernetes/metadata";

const REFUSES_CGROUP_V1: Minor = 35;

export async function liveRisks(client: ClusterClient, inventory: Inventory, target: Minor): Promise<Risk[]> {
  const current = parseMinor(inventory.version ?? "") ?? target;
  const [budgets, stored] = await Promise.all([
    orNotInspected("disruption budgets", exhaustedBudgets(client)),
    orNotInspected("stored versions", storedInRemovedVersions(client, current, target)),
  ]);
  return [
    ...webhooksThatBlockDrains(inventory),
    ...budgets,
    ...stored,
    ...oldCrdVersions(inventory),
    ...callsThatWillFail(inventory, target),
    ...blockingNodes(inventory, target),
  ];
}

function webhooksThatBlockDrains({ webhooks }: Inventory): Risk[] {
  return webhooks.flatMap(({ name, failsClosed, gates, servedFrom }): Risk[] => {
    if (!failsClosed || gates.length === 0 || !servedFrom || servedFrom.length > 1) return [];
    const [node] = servedFrom;
    const weakness = node === undefined ? "It has no ready pod" : `It runs on ${node} alone`;
    const detail = `${weakness}, fails closed, and is asked about ${gates.join(" and ")}. Run it on two nodes before draining.`;
    return [{ kind: "drain-webhook", subject: name, detail }];
  });
}

async function exhaustedBudgets(client: ClusterClient): Promise<Risk[]> {
  return (await listAll(client, "/apis/policy/v1/poddisruptionbudgets"))
    .filter(
      (budget) => budget.get("status", "disruptionsAllowed").raw === 0 && budget.get("status", "expectedPods").number(),
    )
    .map((budget) => ({
      kind: "drain-budget",
      subject: fullNameOf(budget),
      detail: "It allows no disruption now, so a drain of its pods' nodes will wait.",
    }));
}

/** No API reports the version in which etcd stores an object, so any served version is assumed possible. */
async function storedInRemovedVersions(client: ClusterClient, current: Minor, target: Minor): Promise<Risk[]> {
  const { everyVersion } = await discover(client);
  const risks: Risk[] = [];
  for (const { apiVersion, kind, removed = Infinity } of BUILT_IN_APIS) {
    const served = everyVersion.find((resource) => resource.apiVersion === apiVersion && resource.kind === kind);
    if (!served || removed <= current || removed > target) continue;
    // A request in the old version would count as a call of a deprecated API.
    const preferred =
      everyVersion.find(({ group, plural }) => group === served.group && plural === served.plural) ?? served;
    const { items } = await client.get<{ items: unknown[] | null }>(`${pathOf(preferred)}?limit=1`);
    if (!items?.length) continue;
    const detail = `Objects may be stored as ${apiVersion}, which ${formatMinor(removed)} cannot read. Migrate or delete them first.`;
    risks.push({ kind: "stored-version", subject: `${served.plural}.${served.group}`, detail });
  }
  return risks;
}

function oldCrdVersions({ oldStoredVersions }: Inventory): Risk[] {
  return oldStoredVersions.map(({ crd, old, storage }) => ({
    kind: "stored-version",
    subject: crd,
    detail: `Objects may be stored as ${old.join(" or ")}, so a release that drops it will not install. Migrate them to ${storage}.`,
  }));
}

function callsThatWillFail({ deprecatedCalls }: Inventory, target: Minor): Risk[] {
  return deprecatedCalls
    .filter(({ removedIn = "" }) => (parseMinor(removedIn) ?? Infinity) <= target)
    .map(({ apiVersion, resource, removedIn = "" }) => ({
      kind: "deprecated-call",
      subject: `${apiVersion} ${resource}`,
      detail: `A client still calls it, and ${removedIn} removes it. The audit log marks such calls with k8s.io/deprecated.`,
    }));
}

function blockingNodes({ nodes }: Inventory, target: Minor): Risk[] {
  const oldest = target - MAX_NODE_SKEW;
  const lagging = nodes.filter(({ kubelet = "" }) => (parseMinor(kubelet) ?? target) < oldest);
  const onV1 = nodes.filter(({ cgroup }) => cgroup === "v1" && target >= REFUSES_CGROUP_V1);
  const about = (kind: Risk["kind"], some: Inventory["nodes"], detail: string) =>
    some.length === 0 ? [] : [{ kind, subject: truncatedList(some.map(({ name }) => name)), detail }];
  return [
    ...about(
      "version-skew",
      lagging,
      `A kubelet must be on ${formatMinor(oldest)} or later before the control plane reaches ${formatMinor(target)}.`,
    ),
    ...about(
      "cgroup-v1",
      onV1,
      `From ${formatMinor(REFUSES_CGROUP_V1)}, a kubelet refuses cgroup v1 unless told otherwise.`,
    ),
  ];
}

function orNotInspected(subject: string, risks: Promise<Risk[]>): Promise<Risk[]> {
  return risks.catch((error: unknown) => {
    if (!(error instanceof ClusterError)) throw error;
    return [{ kind: "not-inspected", subject, detail: error.message }];
  });
}
