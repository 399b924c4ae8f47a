import type { KeyObject } from "node:crypto";
import { sha256, shortened } from "./digest";
import { seal } from "./envelope";
import { Refusal } from "./errors";
import { History } from "./history";
import { keyIdOf } from "./keys";
import { lackOfRole, objectionTo } from "./procedure";
import { FORMAT_VERSION, PREDICATE_TYPE, statement, STATEMENT_TYPE, type Content, type Entry } from "./schema";
import type { Signers } from "./signers";
import type { Store } from "./store";

/** Adds to a record in one signer's name. */
export class Scribe {
  private readonly signer: Entry["signer"];

  constructor(
    readonly store: Store,
    private readonly signers: Signers,
    private readonly key: KeyObject,
    private readonly knownHead?: string,
  ) {
    const keyId = keyIdOf(key);
    const name = signers.withKey(keyId)?.name;
    if (name === undefined)
      throw new Refusal(`Your key, ${shortened(keyId)}, is not in the signers file. Ask its keeper to add it.`);
    this.signer = { name, keyId };
  }

  /** Nothing is added to a record that has been altered. */
  read(): History {
    const history = new History(this.store, this.signers, this.knownHead);
    const [fault] = history.faults;
    if (fault)
      throw new Refusal(`The record in ${this.store.folder} does not verify. ${fault.entry}: ${fault.message}`);
    return history;
  }

  /** Refuses now what `append` would, before long work begins. */
  checkRoleFor(kind: Content["kind"]): void {
    refuse(lackOfRole(kind, this.actOn(this.read()), this.signers));
  }

  check(content: Content, history = this.read(), time?: string): void {
    refuse(objectionTo(content, this.actOn(history, time), history.changeOf(content), this.signers));
  }

  /** If another writer comes first, the entry is judged again after theirs. */
  append(content: Content): Entry {
    for (;;) {
      const history = this.read();
      const time = new Date().toISOString();
      this.check(content, history, time);
      const sequence = history.entries.length + 1;
      const plan = content.kind === "plan" ? content : history.change(content.plan).plan.content;
      const payload = JSON.stringify(
        statement.parse({
          _type: STATEMENT_TYPE,
          subject: [{ name: "pulumi-plan.json", digest: { sha256: plan.fingerprint.savedPlan } }],
          predicateType: PREDICATE_TYPE,
          predicate: {
            formatVersion: FORMAT_VERSION,
            sequence,
            previous: history.head?.digest ?? null,
            time,
            signer: this.signer,
            content,
          },
        }),
      );
      if (this.store.addEntry(sequence, seal(Buffer.from(payload), this.key))) {
        return { sequence, digest: sha256(payload), time, signer: this.signer, content };
      }
    }
  }

  private actOn(history: History, time = new Date().toISOString()) {
    return { signer: this.signer, time, latest: history.notBeforeHead(time) };
  }
}

function refuse(objection: string | undefined): void {
  if (objection !== undefined) throw new Refusal(objection);
}
