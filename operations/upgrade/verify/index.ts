import { setTimeout as sleep } from "node:timers/promises";
import { ClusterError, type ClusterClient } from "../../../lib/client/cluster-client";
import { connect, type ClusterAddress } from "../../../lib/client/kubeconfig";
import { eventsBetween } from "../../../lib/client/events";
import { takeInventory } from "../../inventory/cluster";
import { observe } from "./observe";
import type { Status } from "../../evidence/record/change";
import { evaluateCriteria } from "./criteria";
import { RefusalError } from "../../evidence/record/errors";
import type { Entry, Plan, Verification } from "../../evidence/record/schema";
import type { SigningOptions } from "../../evidence/record/open";
import { openWriterWithPending, recordResult } from "../../evidence/record/pending-results";

export interface VerifyOptions extends SigningOptions, ClusterAddress {
  /** How many seconds the cluster may take to settle. */
  readonly wait?: number;
}

const POLL_MS = 5000;
/** The first events are kept, because they show how a problem began. */
const MAX_EVENTS = 500;

export async function verifyChange(
  id: string,
  options: VerifyOptions,
): Promise<{ entry: Entry<Verification>; status: Status }> {
  const writer = openWriterWithPending(options);
  const change = writer.read().change(id);
  const plan = change.plan.content;
  const heading = { kind: "verification", plan: change.id } as const;
  writer.check({ ...heading, outcome: "not-verified", checks: [], events: [] });
  if (!plan.inventory && options.context === undefined && options.kubeconfig === undefined) {
    throw new RefusalError(
      "The plan was made with no cluster. If it has made one, name that with --context or --kubeconfig.",
    );
  }

  const client = await connect(options);
  const deadline = Date.now() + 1000 * (options.wait ?? 0);
  let seen = await checkCluster(client, plan);
  while (seen.outcome !== "verified" && Date.now() < deadline)
    seen = await sleep(POLL_MS).then(() => checkCluster(client, plan));

  const events = await eventsSince(client, new Date(change.lastAttempt?.start.time ?? change.plan.time), options);
  const verification: Verification = { ...heading, ...seen, events };
  const entry = recordResult(writer, verification);
  return { entry, status: writer.read().change(id).status };
}

async function checkCluster(client: ClusterClient, plan: Plan) {
  const inventory = await takeInventory(client);
  if (plan.inventory && inventory.id !== plan.inventory.id) {
    const mismatch =
      inventory.id === undefined ? "does not let you list namespaces, and so cannot be known for" : "is not";
    throw new RefusalError(
      `"${client.context}" ${mismatch} the cluster that was planned for as "${plan.inventory.context}".`,
    );
  }
  return { ...evaluateCriteria(await observe(client, inventory, plan.expected), plan.rollback.criteria), inventory };
}

async function eventsSince(
  client: ClusterClient,
  start: Date,
  { onNote }: VerifyOptions,
): Promise<Verification["events"]> {
  try {
    const events = await eventsBetween(client, start, new Date());
    if (events.length > MAX_EVENTS) onNote?.(`Of ${events.length} events, the first ${MAX_EVENTS} are recorded.`);
    return events.slice(0, MAX_EVENTS).map((event) => ({ ...event, message: undefined }));
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    onNote?.(`No events are recorded. ${error.message}`);
    return [];
  }
}
