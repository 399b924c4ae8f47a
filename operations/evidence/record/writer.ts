import type { KeyObject } from "node:crypto";
import { sha256 } from "../../../lib/util/sha256";
import { shortDigest } from "./digest";
import { signEnvelope } from "./envelope";
import { EvidenceError, RefusalError } from "./errors";
import { History } from "./history";
import { keyIdOf } from "./keys";
import { isSuperseded, findRecorded, signPendingResult, parsePendingResult } from "./pending";
import { validateRole, validateTransition } from "./transitions";
import {
  FORMAT_VERSION,
  PREDICATE_TYPE,
  statement,
  STATEMENT_TYPE,
  type Content,
  type Entry,
  type Pending,
} from "./schema";
import type { Signers } from "./signers";
import type { Store } from "./store";

/** Adds entries to a record as one signer. */
export class EvidenceWriter {
  private readonly signer: Entry["signer"];
  private lastSeenHead: string | undefined;

  constructor(
    readonly store: Store,
    private readonly signers: Signers,
    private readonly key: KeyObject,
    private readonly knownHead?: string,
  ) {
    const keyId = keyIdOf(key);
    const name = signers.withKey(keyId)?.name;
    if (name === undefined)
      throw new RefusalError(`Your key, ${shortDigest(keyId)}, is not in the signers file. Ask its keeper to add it.`);
    this.signer = { name, keyId };
  }

  /** Reads the record, and throws if it does not verify. */
  read(): History {
    const history = new History(this.store, this.signers, this.knownHead);
    const [fault] = history.faults;
    if (fault)
      throw new RefusalError(`The record in ${this.store.folder} does not verify. ${fault.entry}: ${fault.message}`);
    // A share that has been unmounted looks like an empty record, in which a plan would start a second chain.
    if (this.lastSeenHead !== undefined && !history.entryWith(this.lastSeenHead)) {
      throw new EvidenceError(
        `The record in ${this.store.folder} has lost entries while this command ran. Check that its folder can be reached.`,
      );
    }
    this.lastSeenHead = history.head?.digest;
    return history;
  }

  /** Throws if the signer lacks the role, so that a command can fail before it does slow work. */
  checkRoleFor(kind: Content["kind"]): void {
    throwIfRefused(validateRole(kind, this.signingContext(this.read()), this.signers));
  }

  check(content: Content, history = this.read(), time?: string): void {
    throwIfRefused(
      validateTransition(content, this.signingContext(history, time), history.changeOf(content), this.signers),
    );
  }

  /** If another writer adds an entry first, this one is validated again. `time` is given for a pending result. */
  append(content: Content, time?: string): Entry {
    for (;;) {
      const history = this.read();
      const change = history.changeOf(content);
      // Another command with this key may have added the pending copy.
      const recorded = time !== undefined && change ? findRecorded({ time, content }, change) : undefined;
      const entry = recorded ?? this.appendTo(history, { content, time: time ?? new Date().toISOString() });
      if (entry) return entry;
    }
  }

  /** Signs a result without touching the record, for `appendPending`. */
  signPending(content: Pending["content"], time: string): string {
    return signPendingResult({ after: this.lastSeenHead ?? content.plan, time, content }, this.key);
  }

  /** Returns undefined unless this signer's key signed the envelope. */
  openPending(envelope: string): Pending | undefined {
    return parsePendingResult(envelope, this.key);
  }

  /** Appends a pending result with its original time. If the record already has it, returns that entry. */
  appendPending(pending: Pending): Entry {
    for (;;) {
      const history = this.read();
      const [after, change] = [history.entryWith(pending.after), history.changeOf(pending.content)];
      if (!after || !change)
        throw new RefusalError(
          `The record in ${this.store.folder} lacks the entry that this result follows. Name the right one with --record.`,
        );
      const recorded = findRecorded(pending, change);
      if (recorded) return recorded;
      if (isSuperseded(pending, change, after))
        throw new RefusalError("The record holds a later result of this change.");
      const entry = this.appendTo(history, { ...pending, addedAt: new Date().toISOString() });
      if (entry) return entry;
    }
  }

  /** Returns undefined if another writer used the sequence number first. */
  private appendTo(history: History, { content, time, addedAt }: Pick<Entry, "content" | "time" | "addedAt">) {
    this.check(content, history, time);
    const entry = { sequence: history.entries.length + 1, time, addedAt, signer: this.signer, content };
    const plan = content.kind === "plan" ? content : history.change(content.plan).plan.content;
    const payload = JSON.stringify(
      statement.parse({
        _type: STATEMENT_TYPE,
        subject: [{ name: "pulumi-plan.json", digest: { sha256: plan.fingerprint.savedPlan } }],
        predicateType: PREDICATE_TYPE,
        predicate: { formatVersion: FORMAT_VERSION, previous: history.head?.digest ?? null, ...entry },
      }),
    );
    if (!this.store.addEntry(entry.sequence, signEnvelope(Buffer.from(payload), this.key))) return undefined;
    this.lastSeenHead = sha256(payload);
    return { ...entry, digest: this.lastSeenHead };
  }

  private signingContext(history: History, time = new Date().toISOString()) {
    return { signer: this.signer, time, latest: history.notBeforeHead(time) };
  }
}

function throwIfRefused(violation: string | undefined): void {
  if (violation !== undefined) throw new RefusalError(violation);
}
