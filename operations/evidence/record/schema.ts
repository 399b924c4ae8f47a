// The record's format. Existing records must keep opening, so every new field must be optional.
import * as z from "zod";
import { ADD_ON_CATEGORIES, VERDICTS } from "../../../lib/kubernetes/add-ons/definition";
import { GAP_TOPICS, type Inventory } from "../../../lib/contracts/inventory";
import { CHECKS, RISKS } from "../../../lib/contracts/upgrade-checks";

export const FORMAT_VERSION = 1;
export const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
export const PREDICATE_TYPE = "urn:plimsoll:evidence";
export const PENDING_TYPE = "urn:plimsoll:pending-result";

const text = z.string();
const maybe = text.optional();
const count = z.int().min(0);
const time = z.iso.datetime({ precision: 3 });
const digest = text.regex(/^[0-9a-f]{64}$/);
const texts = z.array(text).readonly();
const listOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.object(shape)).readonly();

const releaseSupport = listOf({
  release: maybe,
  verdict: z.enum(VERDICTS),
  tested: z.object({ kubernetes: text, source: text, date: text }).optional(),
  endOfLife: z.object({ on: maybe, reached: z.boolean(), olderThan: maybe, source: text, date: text }).optional(),
});

const inventory: z.ZodType<Inventory> = z.object({
  context: text,
  takenAt: time,
  reachable: z.boolean(),
  id: maybe,
  owner: maybe,
  version: maybe,
  endOfSupport: z.iso.date().optional(),
  supported: z.boolean().optional(),
  businessServices: listOf({ name: text, owners: texts, criticality: maybe, namespaces: texts }),
  nodes: listOf({
    name: text,
    role: z.enum(["control-plane", "worker"]),
    ready: z.boolean(),
    ...{ pool: maybe, address: maybe, kubelet: maybe, runtime: maybe, kernel: maybe, image: maybe, proxyMode: maybe },
    cgroup: z.enum(["v1", "v2"]).optional(),
    cgroupFrom: z.enum(["kubelet", "pool"]).optional(),
  }),
  addOns: listOf({
    category: z.enum(ADD_ON_CATEGORIES),
    name: text,
    versions: texts,
    namespaces: texts,
    support: releaseSupport.optional(),
    retired: z.boolean().optional(),
  }),
  unrecognisedImages: listOf({ image: text, namespaces: texts }).optional(),
  csiDrivers: texts,
  webhooks: listOf({
    type: z.enum(["validating", "mutating"]),
    configuration: text,
    name: text,
    failsClosed: z.boolean(),
    gates: z.array(z.enum(["cordon", "eviction", "new pods"])),
    service: maybe,
    servedFrom: texts.optional(),
  }),
  oldStoredVersions: listOf({ crd: text, storage: text, old: texts }),
  deprecatedCalls: listOf({ apiVersion: text, resource: text, removedIn: maybe }),
  gaps: listOf({ topic: z.enum(GAP_TOPICS), reason: text }),
});

const exception = { rule: text, scope: z.record(text, maybe), owner: text, reason: text, expires: z.iso.date() };

const origin = {
  value: text,
  source: z.enum(["flag", "stack-config", "environment", "file", "cluster", "default"]),
  name: maybe,
};

/** The policy pack's result, as in the JSON of `plimsoll check`. */
export const assessment = z.object({
  target: text,
  profile: text,
  summary: z.object({
    objects: count,
    passed: count,
    failed: count,
    undetermined: count,
    excepted: count,
    notInspected: count,
    customResources: count.optional(),
    blocking: count,
  }),
  findings: listOf({
    rule: text,
    verdict: z.enum(["fail", "undetermined", "excepted", "not-inspected"]),
    level: z.enum(["mandatory", "advisory"]),
    ...{ kind: text, namespace: maybe, name: maybe, urn: maybe, path: text, message: text, fix: text },
    exception: z.object(exception).optional(),
    parts: listOf({ rule: text, level: z.enum(["mandatory", "advisory"]), path: text, message: text }).optional(),
  }),
  exceptions: listOf({ ...exception, status: z.enum(["used", "unused", "expired"]), findings: count }),
  customKinds: listOf({ group: text, kind: text, objects: count }).optional(),
  sources: listOf({ setting: text, ...origin, overrides: z.object(origin).optional() }).optional(),
});

/** A step holds the paths of the properties that change, and never their values. */
const steps = listOf({ operation: text, urn: text, paths: texts });

const criterion = z.object({ tolerate: count, waived: maybe });

const plan = z.object({
  kind: z.literal("plan"),
  title: text,
  purpose: text,
  ticket: maybe,
  window: z.object({ from: time, to: time }).optional(),
  project: text,
  stack: text,
  expected: z.object({ version: text, proxyMode: text }),
  rollback: z.object({ owner: text, procedure: text, criteria: z.partialRecord(z.enum(CHECKS), criterion) }),
  fingerprint: z.object({ code: digest, configuration: digest, state: digest, savedPlan: digest, plimsoll: text }),
  commit: z.object({ id: text, isModified: z.boolean() }).optional(),
  inventory: inventory.optional(),
  /** Pulumi's default provider pointed at the inventory's cluster, and must still do so when the plan is applied. */
  byDefaultProvider: z.boolean().optional(),
  path: z.object({
    from: maybe,
    through: listOf({ version: text, removedApis: texts, endOfSupport: z.iso.date().optional() }),
  }),
  steps,
  assessment,
  risks: listOf({ kind: z.enum(RISKS), subject: text, detail: text }),
  addOnRanges: z.record(text, text),
  tests: listOf({ name: text, digest, results: z.object({ passed: count, failed: count, skipped: count }).optional() }),
});

const decision = z.object({ kind: z.literal("decision"), plan: digest, approved: z.boolean(), comment: maybe });

const start = z.object({ kind: z.literal("start"), plan: digest, emergency: maybe });

const end = z.object({
  kind: z.literal("end"),
  plan: digest,
  succeeded: z.boolean(),
  done: steps,
  failed: texts,
  /** The pack's result for the update itself, in which every value is known. */
  assessment: assessment.optional(),
});

const verification = z.object({
  kind: z.literal("verification"),
  plan: digest,
  outcome: z.enum(["verified", "roll-back", "not-verified"]),
  checks: listOf({
    check: z.enum(CHECKS),
    result: z.enum(["pass", "fail", "undetermined", "waived"]),
    ...{ examined: count, failing: texts, unseen: texts, obstacle: maybe },
  }),
  inventory: inventory.optional(),
  events: listOf({ time, isWarning: z.boolean(), reason: text, object: text, count }),
});

const content = z.discriminatedUnion("kind", [plan, decision, start, end, verification]);

export const statement = z.object({
  _type: z.literal(STATEMENT_TYPE),
  subject: listOf({ name: text, digest: z.object({ sha256: digest }) }),
  predicateType: z.literal(PREDICATE_TYPE),
  predicate: z.object({
    formatVersion: z.literal(FORMAT_VERSION),
    sequence: count,
    /** The digest of the statement before it. */
    previous: digest.nullable(),
    time,
    /** When a result was added, if the record could not be written at its `time`. */
    addedAt: time.optional(),
    signer: z.object({ name: text, keyId: digest }),
    content,
  }),
});

/** A pending result has no sequence number, because others may add entries first. */
export const pendingStatement = statement.extend({
  predicateType: z.literal(PENDING_TYPE),
  predicate: z.object({
    /** The record's head as the signer last saw it. */
    after: digest,
    time,
    content: z.discriminatedUnion("kind", [end, verification]),
  }),
});

export type Pending = z.output<typeof pendingStatement>["predicate"];
export type Statement = z.output<typeof statement>;
export type Content = z.output<typeof content>;
export type Plan = z.output<typeof plan>;
export type Decision = z.output<typeof decision>;
export type Start = z.output<typeof start>;
export type End = z.output<typeof end>;
export type Verification = z.output<typeof verification>;
export type Assessment = z.output<typeof assessment>;

/** An entry whose signature has been checked. */
export interface Entry<Of extends Content = Content> {
  readonly sequence: number;
  /** The digest of the entry's statement. A plan's digest is the id of its change. */
  readonly digest: string;
  readonly time: string;
  readonly addedAt?: string;
  readonly signer: { readonly name: string; readonly keyId: string };
  readonly content: Of;
}
