import { Field } from "../../../lib/util/field";
import { parseJson } from "../../../lib/util/json";
import { Change } from "./change";
import { sha256 } from "../../../lib/util/sha256";
import { shortDigest } from "./digest";
import { parseEnvelope, type Envelope } from "./envelope";
import { EvidenceError } from "./errors";
import { validateTransition } from "./transitions";
import { FORMAT_VERSION, statement, type Content, type Entry } from "./schema";
import { isSamePerson, type Signers } from "./signers";
import { fileNameOf, type Store } from "./store";

export interface Fault {
  readonly entry: string;
  readonly message: string;
}

/**
 * Reads and verifies a record. `entries` and `changes` stop at the first fault in the chain, because later entries
 * cannot be trusted.
 */
export class History {
  readonly entries: Entry[] = [];
  readonly changes: Change[] = [];
  readonly faults: Fault[] = [];

  /**
   * `knownHead` is a digest that was kept outside the record. Missing final entries are detected only if it is given.
   */
  constructor(
    store: Store,
    private readonly signers: Signers,
    knownHead?: string,
  ) {
    for (const name of store.entryNames()) {
      const fault = this.verifyAndAdd(name, parseEnvelope(store.readEntry(name)));
      if (fault === undefined) continue;
      this.faults.push({ entry: name, message: fault });
      break;
    }
    if (knownHead !== undefined && this.isIntact && !this.entryWith(knownHead)) {
      const message = `No entry has the digest ${shortDigest(knownHead)}. The end has been cut off, or this is another record.`;
      this.faults.push({ entry: fileNameOf(this.entries.length + 1), message });
    }
    for (const { sequence, content } of this.changes.map(({ plan }) => plan)) {
      for (const { name } of content.tests.filter(({ digest }) => !store.hasAttachment(digest))) {
        this.faults.push({
          entry: fileNameOf(sequence),
          message: `Its attachment ${name} is missing, or has been edited.`,
        });
      }
    }
  }

  get isIntact(): boolean {
    return this.faults.length === 0;
  }

  get head(): Entry | undefined {
    return this.entries.at(-1);
  }

  entryWith(digest: string): Entry | undefined {
    return this.entries.find((entry) => entry.digest === digest);
  }

  /** Finds a change by its id, or by a unique prefix of the id. */
  change(id: string): Change {
    const [only, second] = this.changes.filter((change) => change.id.startsWith(id));
    if (second) throw new EvidenceError(`Several plans start with ${id}. Give the whole id.`);
    if (!only)
      throw new EvidenceError(`The record has no plan ${id}. \`plimsoll evidence verify\` lists those that it has.`);
    return only;
  }

  changeOf(content: Content): Change | undefined {
    return content.kind === "plan" ? undefined : this.changes.find(({ id }) => id === content.plan);
  }

  notBeforeHead(time: string): string {
    return this.entries.reduce((latest, entry) => (entry.time > latest ? entry.time : latest), time);
  }

  /** Verifies the next entry and adds it. Returns the fault if it does not verify. */
  private verifyAndAdd(name: string, envelope: Envelope | undefined): string | undefined {
    const expected = this.entries.length + 1;
    if (name !== fileNameOf(expected)) return `The entry before it, ${fileNameOf(expected)}, has been removed.`;
    if (!envelope) return "It is not a signed envelope.";
    const known = this.signers.withKey(envelope.keyId);
    if (!known)
      return `Its key, ${shortDigest(envelope.keyId)}, is not in the signers file. Keep a leaver's key there, with \`until\`.`;
    if (!envelope.isSignedBy(known.key)) return "Its signature does not match: it has been edited.";

    const predicate = predicateIn(name, envelope.payload);
    if (!predicate) return "It is signed, but is not an entry of a Plimsoll record.";
    const { sequence, previous, time, addedAt, signer, content } = predicate;
    if (sequence !== expected) return `It was signed as entry ${sequence}: entries have been reordered or removed.`;
    if (previous !== (this.head?.digest ?? null))
      return "It was written after another entry than the one now before it.";
    if (signer.keyId !== envelope.keyId || !isSamePerson(signer.name, known.name)) {
      return `It speaks for ${signer.name}, but bears the signature of ${known.name}.`;
    }
    const change = this.changeOf(content);
    const violation = validateTransition(
      content,
      { signer, time, latest: this.notBeforeHead(time) },
      change,
      this.signers,
    );
    if (violation !== undefined) return violation;

    const entry = { sequence, digest: sha256(envelope.payload), time, addedAt, signer, content };
    this.entries.push(entry);
    if (content.kind === "plan") this.changes.push(new Change({ ...entry, content }));
    change?.add(entry);
    return undefined;
  }
}

function predicateIn(name: string, payload: Buffer) {
  const value = parseJson(payload.toString());
  const format = Field.root(value).get("predicate", "formatVersion").number() ?? 0;
  if (format <= FORMAT_VERSION) return statement.safeParse(value).data?.predicate;
  throw new EvidenceError(
    `${name} has format ${format}, and this release reads up to ${FORMAT_VERSION}. Upgrade Plimsoll.`,
  );
}
