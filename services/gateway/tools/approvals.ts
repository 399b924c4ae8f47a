import { Mutex } from "async-mutex";
import {
  ApprovalLabel,
  APPROVALS_API,
  approvalsPath,
  hasExpired,
  SERVICE_ACCOUNT_PREFIX,
  stateOf,
  type ToolApproval,
  type ToolCall,
} from "../../../lib/contracts/ai/approvals";
import type { GatewaySettings } from "../../../lib/contracts/ai/gateway";
import type { CallOptions, ClusterClient } from "../../../lib/client/cluster-client";
import { clusterClock } from "../../../lib/client/clock";
import { hasStatus } from "../../../lib/client/json-endpoint";
import { log } from "../../shared/log";
import { HOUR, pause, SECOND } from "../../../lib/util/time";
import { messageOf } from "../../../lib/util/errors";
import { retryOnConflict } from "../../../lib/client/conflict";
import { sha256 } from "../../../lib/util/sha256";

/** The limit for each agent, so that one cannot flood the approvers or etcd with requests. */
export const MAX_PENDING = 20;

/** How long an approval is kept after it expires, if a person decided it. The audit log is the lasting record. */
const DECIDED_RETENTION = 7 * 24 * HOUR;
const ATTEMPTS = 10;

/**
 * Stores approvals as Kubernetes objects, with no cache. Replicas that race create the same name or update the same
 * resourceVersion, so the API server lets only one of them succeed.
 */
export class Approvals {
  private readonly path: string;
  private readonly mutexByAgent = new Map<string, Mutex>();

  constructor(
    private readonly api: ClusterClient,
    private readonly gateway: Pick<GatewaySettings, "name" | "namespace" | "approvalSeconds">,
  ) {
    this.path = approvalsPath(gateway.namespace);
  }

  /** Returns the call's current approval, and requests one if it has none. Returns undefined if too many are pending. */
  findOrRequest(call: ToolCall, options: CallOptions): Promise<ToolApproval | undefined> {
    // An agent's calls are serialized, because concurrent ones would all find room under the limit.
    const mutex = this.mutexByAgent.get(call.agent) ?? new Mutex();
    this.mutexByAgent.set(call.agent, mutex);
    return mutex.runExclusive(() => retryOnConflict(ATTEMPTS, () => this.findOrCreate(call, options)));
  }

  private async findOrCreate(call: ToolCall, options: CallOptions): Promise<ToolApproval | undefined> {
    const labels = { [ApprovalLabel.gateway]: call.gateway, [ApprovalLabel.agent]: hashOf(call.gateway, call.agent) };
    const labelSelector = `${ApprovalLabel.agent}=${labels[ApprovalLabel.agent]}`;
    const all = await this.api.list<ToolApproval>(this.path, { labelSelector }, options);
    const now = clusterClock.now();
    const prefix = `${call.gateway}-${hashOf(...identityOf(call))}-`;
    const earlier = all.filter(({ metadata }) => metadata.name.startsWith(prefix));
    const current = earlier.find((one) => isFor(one, call) && !one.status?.usedAt && !hasExpired(one, now));
    if (current) return current;
    if (all.filter((one) => stateOf(one, now) === "pending").length >= MAX_PENDING) return undefined;

    const number = 1 + Math.max(0, ...earlier.map(({ metadata }) => Number(metadata.name.slice(prefix.length)) || 0));
    const metadata = { name: `${prefix}${number}`, labels };
    const spec = { ...call, expiresAt: new Date(now + this.gateway.approvalSeconds * SECOND).toISOString() };
    return this.api.create(this.path, { apiVersion: APPROVALS_API, kind: "ToolApproval", metadata, spec }, options);
  }

  /** Returns false if another request has used the approval first. */
  async markUsed(approval: ToolApproval, options: CallOptions): Promise<boolean> {
    const { name } = approval.metadata;
    // The admission policy refuses this too, but somebody may have removed the policy.
    if (approval.decision?.by.startsWith(SERVICE_ACCOUNT_PREFIX)) throw new Error(`No person approved ${name}.`);
    try {
      const status = { usedAt: new Date(clusterClock.now()).toISOString() };
      await this.api.replace(`${this.path}/${name}/status`, { ...approval, status }, options);
      return true;
    } catch (error) {
      if (hasStatus(error, 404, 409)) return false;
      throw error;
    }
  }

  async runCleanup(stopped: AbortSignal): Promise<void> {
    for (; !stopped.aborted; await pause(HOUR, stopped)) {
      await this.deleteOld().catch((error: unknown) => log("approvals-not-tidied", { message: messageOf(error) }));
    }
  }

  private async deleteOld(): Promise<void> {
    const labelSelector = `${ApprovalLabel.gateway}=${this.gateway.name}`;
    for (const approval of await this.api.list<ToolApproval>(this.path, { labelSelector })) {
      if (hasExpired(approval, clusterClock.now() - (approval.decision ? DECIDED_RETENTION : 0)))
        await this.api.delete(`${this.path}/${approval.metadata.name}`);
    }
  }
}

function identityOf(call: ToolCall): string[] {
  return [call.gateway, call.agent, call.server, call.tool, call.arguments];
}

/** Compares the whole call, because the hash in a name is short enough to collide. */
function isFor({ spec }: ToolApproval, call: ToolCall): boolean {
  return JSON.stringify(identityOf(spec)) === JSON.stringify(identityOf(call));
}

function hashOf(...values: string[]): string {
  return sha256(JSON.stringify(values)).slice(0, 12);
}
