import type { ClusterClient } from "../../lib/client/cluster-client";
import { hasStatus } from "../../lib/client/json-endpoint";
import type { ClusterAddress } from "../../lib/client/kubeconfig";
import {
  approvalsPath,
  stateOf,
  type ApprovalState,
  type ToolApproval,
  type Verdict,
} from "../../lib/contracts/ai/approvals";
import { isDnsLabel } from "../../lib/kubernetes/names";
import { UsageError } from "../../lib/util/errors";
import { withCluster } from "../with-cluster";

export interface ApprovalOptions extends ClusterAddress {
  readonly namespace?: string;
}

/** An approval as the command shows it. These are the fields of the JSON output, so their names are API. */
export interface ApprovalSummary extends Readonly<ToolApproval["spec"]> {
  /** `<namespace>/<name>`. */
  readonly id: string;
  readonly state: ApprovalState;
  readonly askedAt: string;
  readonly decidedBy?: string;
  readonly reason?: string;
  readonly usedAt?: string;
}

/** Lists the pending approvals, or with `all` every approval. The oldest comes first. */
export function listApprovals(options: ApprovalOptions & { all?: boolean }): Promise<ApprovalSummary[]> {
  return withCluster(options, async (client) => {
    const all = (await readAll(client, options.namespace)).map(summaryOf);
    return all
      .filter(({ state }) => options.all || state === "pending")
      .sort((a, b) => a.askedAt.localeCompare(b.askedAt));
  });
}

export function decideApproval(
  id: string,
  verdict: Verdict,
  options: ApprovalOptions & { reason?: string },
): Promise<ApprovalSummary> {
  const [name = "", namespace = options.namespace] = id.split("/").reverse();
  return withCluster(options, async (client) => {
    const [approval, another] = (await readAll(client, namespace)).filter(({ metadata }) => metadata.name === name);
    if (!approval) throw new UsageError(`There is no approval ${id}. "plimsoll approvals" lists those that wait.`);
    if (another) throw new UsageError(`Several namespaces have an approval ${id}. Give it as NAMESPACE/${id}.`);
    const { state, decidedBy } = summaryOf(approval);
    if (state !== "pending") {
      throw new UsageError(`${id} no longer waits: it is ${state}${decidedBy ? `, and ${decidedBy} decided it` : ""}.`);
    }

    const { metadata } = approval;
    const decision = { verdict, by: await client.userName(), reason: options.reason };
    // The resource version makes the patch fail if the approval has changed since it was read.
    const patch = { metadata: { resourceVersion: metadata.resourceVersion }, decision };
    await client.patch(`${approvalsPath(metadata.namespace)}/${name}`, patch, { isCustom: true });
    return summaryOf({ ...approval, decision });
  });
}

function summaryOf(approval: ToolApproval): ApprovalSummary {
  const { metadata, spec, decision, status } = approval;
  return {
    id: `${metadata.namespace}/${metadata.name}`,
    state: stateOf(approval, Date.now()),
    ...spec,
    askedAt: metadata.creationTimestamp,
    decidedBy: decision?.by,
    reason: decision?.reason,
    usedAt: status?.usedAt,
  };
}

async function readAll(client: ClusterClient, namespace: string | undefined): Promise<ToolApproval[]> {
  if (namespace !== undefined && !isDnsLabel(namespace))
    throw new UsageError(`"${namespace}" is not the name of a namespace.`);
  try {
    return await client.list<ToolApproval>(approvalsPath(namespace));
  } catch (error) {
    if (hasStatus(error, 404))
      throw new UsageError(`No gateway in the cluster "${client.context}" has a tool that needs approval.`);
    if (hasStatus(error, 403) && namespace === undefined)
      throw new UsageError("You may not see every namespace's approvals. Give --namespace.");
    throw error;
  }
}
