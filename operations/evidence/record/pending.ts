// The envelope of a result that is signed and not yet in the record.
import type { KeyObject } from "node:crypto";
import { parseJson } from "../../../lib/util/json";
import type { Change } from "./change";
import { signEnvelope, parseEnvelope } from "./envelope";
import { pendingStatement, PENDING_TYPE, STATEMENT_TYPE, type Entry, type Pending } from "./schema";

export function signPendingResult(pending: Pending, key: KeyObject): string {
  const statement = pendingStatement.parse({
    _type: STATEMENT_TYPE,
    subject: [{ name: "record-head", digest: { sha256: pending.after } }],
    predicateType: PENDING_TYPE,
    predicate: pending,
  });
  return signEnvelope(Buffer.from(JSON.stringify(statement)), key);
}

/** Returns undefined unless this key signed the text. */
export function parsePendingResult(text: string, key: KeyObject): Pending | undefined {
  const envelope = parseEnvelope(text);
  if (!envelope?.isSignedBy(key)) return undefined;
  return pendingStatement.safeParse(parseJson(envelope.payload.toString())).data?.predicate;
}

export function findRecorded({ time, content }: Pick<Entry, "time" | "content">, change: Change): Entry | undefined {
  return change.entries.find((entry) => entry.time === time && entry.content.kind === content.kind);
}

/** The last result of a change gives its status, so an older one must not be added after it. */
export function isSuperseded({ content }: Pending, change: Change, after: Entry): boolean {
  const kinds = content.kind === "end" ? ["start", "end"] : ["start", "end", "verification"];
  return change.entries.some((entry) => entry.sequence > after.sequence && kinds.includes(entry.content.kind));
}
