import { ClusterClient, ClusterError, type ClusterAddress } from "../../cluster/client";
import {
  approvalsPath,
  stateOf,
  type ApprovalState,
  type ToolApproval,
  type Verdict,
} from "../../kubernetes/ai/approvals";
import { isDnsLabel } from "../../kubernetes/names";
import { CannotRun } from "../../policy-pack/cannot-run";
import { explained } from "../cluster-error";

export interface ApprovalOptions extends ClusterAddress {
  readonly namespace?: string;
}

/** An approval as the command shows it. These fields are API. */
export interface Listed extends Readonly<ToolApproval["spec"]> {
  /** `<namespace>/<name>`. */
  readonly id: string;
  readonly state: ApprovalState;
  readonly askedAt: string;
  readonly decidedBy?: string;
  readonly reason?: string;
  readonly usedAt?: string;
}

/** Oldest first. */
export function listApprovals(options: ApprovalOptions): Promise<Listed[]> {
  return onCluster(options, async (client) => {
    const all = (await readAll(client, options.namespace)).map(listed);
    return all.sort((a, b) => a.askedAt.localeCompare(b.askedAt));
  });
}

export function decide(id: string, verdict: Verdict, options: ApprovalOptions & { reason?: string }): Promise<Listed> {
  const [name = "", namespace = options.namespace] = id.split("/").reverse();
  return onCluster(options, async (client) => {
    const [approval, another] = (await readAll(client, namespace)).filter(({ metadata }) => metadata.name === name);
    if (!approval) throw new CannotRun(`There is no approval ${id}. "plimsoll approvals" lists those that wait.`);
    if (another) throw new CannotRun(`Several namespaces have an approval ${id}. Give it as NAMESPACE/${id}.`);
    const { state, decidedBy } = listed(approval);
    if (state !== "pending") {
      throw new CannotRun(`${id} no longer waits: it is ${state}${decidedBy ? `, and ${decidedBy} decided it` : ""}.`);
    }

    const { metadata } = approval;
    const decision = { verdict, by: await client.userName(), reason: options.reason };
    // With its version, so that this decides what was read and nothing else.
    const patch = { metadata: { resourceVersion: metadata.resourceVersion }, decision };
    await client.patch(`${approvalsPath(metadata.namespace)}/${name}`, patch, { isCustom: true });
    return listed({ ...approval, decision });
  });
}

function listed(approval: ToolApproval): Listed {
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
    throw new CannotRun(`"${namespace}" is not the name of a namespace.`);
  const approvals: unknown[] = [];
  try {
    for await (const page of client.list(approvalsPath(namespace))) approvals.push(...page);
  } catch (error) {
    const status = error instanceof ClusterError ? error.status : undefined;
    if (status === 404)
      throw new CannotRun(`No gateway in the cluster "${client.context}" has a tool that needs approval.`);
    if (status === 403 && namespace === undefined)
      throw new CannotRun("You may not see every namespace's approvals. Give --namespace.");
    throw error;
  }
  return approvals as ToolApproval[];
}

async function onCluster<T>(address: ClusterAddress, work: (client: ClusterClient) => Promise<T>): Promise<T> {
  try {
    return await work(await ClusterClient.connect(address));
  } catch (error) {
    throw explained(error);
  }
}
