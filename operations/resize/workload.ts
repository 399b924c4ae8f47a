import { Field } from "../../lib/util/field";
import { selectorOf, type Requirement } from "../../lib/kubernetes/label-selector";
import type { ClusterClient } from "../../lib/client/cluster-client";
import type { LivePod, Metadata } from "./pod";

export interface WorkloadName {
  readonly kind: "Deployment" | "StatefulSet" | "DaemonSet" | "Pod";
  readonly namespace: string;
  readonly name: string;
}

interface Controller {
  readonly metadata: Metadata;
  readonly spec: { readonly selector: unknown };
}

export function podPath(namespace: string, name: string): string {
  return `/api/v1/namespaces/${namespace}/pods/${name}`;
}

/** Returns the pods that a workload owns and that are not terminating. */
export async function podsOf(client: ClusterClient, { kind, namespace, name }: WorkloadName): Promise<LivePod[]> {
  if (kind === "Pod") return [await client.get<LivePod>(podPath(namespace, name))];

  const apps = `/apis/apps/v1/namespaces/${namespace}`;
  const workload = await client.get<Controller>(`${apps}/${kind.toLowerCase()}s/${name}`);
  const labelSelector = (selectorOf(Field.root(workload.spec.selector)) ?? []).map(formatRequirement).join(",");

  // A selector can also match the pods of another workload.
  async function ownedBy<Item extends { metadata: Metadata }>(owners: readonly Controller[], path: string) {
    const uids = new Set(owners.map(({ metadata }) => metadata.uid));
    const owned = await client.list<Item>(path, { labelSelector });
    return owned.filter(({ metadata }) => metadata.ownerReferences?.some(({ uid }) => uids.has(uid)));
  }

  const owners = kind === "Deployment" ? await ownedBy<Controller>([workload], `${apps}/replicasets`) : [workload];
  const pods = await ownedBy<LivePod>(owners, `/api/v1/namespaces/${namespace}/pods`);
  return pods.filter(({ metadata }) => metadata.deletionTimestamp === undefined);
}

function formatRequirement({ key, operator, values }: Requirement): string {
  if (operator === "Exists") return key;
  if (operator === "DoesNotExist") return `!${key}`;
  return `${key} ${operator.toLowerCase()} (${values.join(",")})`;
}
