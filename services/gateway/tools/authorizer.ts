import stringify from "safe-stable-stringify";
import { stateOf, type ToolApproval, type ToolCall } from "../../../lib/contracts/ai/approvals";
import type { ToolGrant } from "../../../lib/contracts/ai/gateway";
import { isMap } from "../../../lib/util/field";
import { clusterClock } from "../../../lib/client/clock";
import { HOUR } from "../../../lib/util/time";
import { sha256 } from "../../../lib/util/sha256";
import type { JsonObject } from "../../shared/proxy/bodies";
import { counterOf, type SharedCounters } from "../counters";
import type { RequestContext } from "../request-context";
import { truncated } from "../../shared/proxy/refusal";
import { MAX_PENDING, type Approvals } from "./approvals";
import { RpcCode, RpcRefusal } from "./message";

/** The limit on the arguments of a call that needs approval, because a person has to read them. */
const MAX_APPROVAL_ARGUMENTS_LENGTH = 16_384;

/** Why a granted call was not run. It is returned as the tool's result, because a model reads that. */
export interface HeldCall {
  readonly decision: string;
  readonly text: string;
  readonly approval?: ToolApproval;
}

/** Decides whether a tool call may run. After any error, such as a timeout of the API server, the call does not run. */
export class ToolCallAuthorizer {
  constructor(
    private readonly gateway: string,
    private readonly counters: SharedCounters,
    private readonly approvals: Approvals,
  ) {}

  /** Returns undefined if the call may run. The call has then been counted, and its approval marked as used. */
  async authorize(
    server: string,
    params: JsonObject,
    { caller, audit, transfer }: RequestContext,
  ): Promise<HeldCall | undefined> {
    const { signal } = transfer;
    audit.tool = truncated(typeof params.name === "string" ? params.name : "");
    const text = argumentsOf(params);
    audit.argumentsSha256 = sha256(text);
    const grant = caller.tools.find((one) => one.server === server && one.tool === params.name);
    if (!grant) {
      throw new RpcRefusal(RpcCode.invalidParams, "tool_not_granted", `This agent may not call "${audit.tool}".`);
    }
    if (!grant.needsApproval) return (await this.count(caller.name, grant, signal)).hold;

    if (text.length > MAX_APPROVAL_ARGUMENTS_LENGTH) {
      throw invalidArguments(`must be at most ${MAX_APPROVAL_ARGUMENTS_LENGTH} characters, for a person to read them`);
    }
    const call: ToolCall = { gateway: this.gateway, agent: caller.name, server, tool: grant.tool, arguments: text };
    for (;;) {
      const approval = await this.approvals.findOrRequest(call, { signal });
      if (!approval) return TOO_MANY_PENDING;
      audit.approval = approval.metadata.name;
      audit.approver = approval.decision?.by;
      if (stateOf(approval, clusterClock.now()) !== "approved") return holdFor(approval);

      const { hold, refund } = await this.count(caller.name, grant, signal);
      if (hold) return hold;
      let isUsed = false;
      try {
        signal.throwIfAborted();
        isUsed = await this.approvals.markUsed(approval, { signal });
      } finally {
        if (!isUsed) refund();
      }
      if (isUsed) return undefined;
    }
  }

  private async count(agent: string, { server, tool, callsPerHour }: ToolGrant, signal: AbortSignal) {
    if (callsPerHour === undefined) return { refund: () => undefined };
    const counter = counterOf(`${agent} calls of ${server}/${tool}`, HOUR);
    const until = new Date(counter.endsAt).toISOString();
    const text = `The tool did not run: this agent has made its ${callsPerHour} calls for the hour until ${until}.`;
    const isAllowed = await this.counters.take(counter, callsPerHour, { signal });
    const hold = isAllowed ? undefined : { decision: "call_limit", text };
    return { hold, refund: () => this.counters.add(counter, -1) };
  }
}

const TOO_MANY_PENDING: HeldCall = {
  decision: "too_many_pending",
  text: `The tool did not run: ${MAX_PENDING} calls of this agent are already waiting for approval.`,
};

function holdFor(approval: ToolApproval): HeldCall {
  const { metadata, spec, decision } = approval;
  if (decision?.verdict === "denied") {
    const text = `The tool did not run: a person denied this call.${decision.reason ? ` They said: ${decision.reason}` : ""}`;
    return { decision: "approval_denied", text, approval };
  }
  const text =
    `The tool has not run: this call waits for a person to approve ${metadata.name}. ` +
    `Make it again with the same arguments once they have, and before ${spec.expiresAt}.`;
  return { decision: "approval_pending", text, approval };
}

/** Returns canonical JSON, so that an approval does not depend on the order of keys. */
function argumentsOf({ arguments: given = {} }: JsonObject): string {
  if (!isMap(given)) throw invalidArguments("must be an object");
  return stringify(given, (_key, value: unknown) => {
    // Parsing has rounded this number, so the tool would receive another value, such as a wrong account number.
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      throw invalidArguments("hold a number beyond 2^53, which must be sent as text");
    }
    return value;
  }) as string;
}

function invalidArguments(problem: string): RpcRefusal {
  return new RpcRefusal(RpcCode.invalidParams, "invalid_request", `The arguments ${problem}.`);
}
