import { readFileSync } from "node:fs";
import { History } from "./history";
import { MAKE_A_KEY, parsePrivateKey } from "./keys";
import { EvidenceWriter } from "./writer";
import { Signers } from "./signers";
import { Store } from "./store";
import { UsageError } from "../../../lib/util/errors";
import { readValidated } from "../../../policy-pack/config/read-file";
import { isWithin, realPathOf } from "../../../lib/util/paths";
import { signersSchema } from "./signers-schema";

export interface RecordOptions {
  /** The record's folder. */
  readonly record: string;
  /** The signers file. */
  readonly signers: string;
  /** A digest that was kept outside the record. The record must contain the entry that has it. */
  readonly head?: string;
}

export interface SigningOptions extends RecordOptions {
  /** The file that holds the signer's private key. */
  readonly key: string;
  /** Receives notes that do not stop the operation, such as that a pending result was added to the record. */
  readonly onNote?: (note: string) => void;
}

export function openHistory(options: RecordOptions): History {
  const store = new Store(options.record);
  if (store.entryNames().length === 0)
    throw new UsageError(`There is no record in ${options.record}. Name its folder with --record.`);
  return new History(store, readSigners(options), options.head);
}

export function openWriter(options: SigningOptions): EvidenceWriter {
  const key = parsePrivateKey(readKey(options.key), options.key, process.env.PLIMSOLL_KEY_PASSPHRASE);
  return new EvidenceWriter(new Store(options.record), readSigners(options), key, options.head);
}

function readSigners({ record, signers }: RecordOptions): Signers {
  if (isWithin(realPathOf(signers), realPathOf(record))) {
    throw new UsageError(
      `${signers} is in the record, which cannot vouch for itself. Keep it where the record's writers cannot change it.`,
    );
  }
  return new Signers(readValidated(signers, signersSchema));
}

function readKey(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    // The message omits the file's name, because the user may have passed the key itself by mistake.
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new UsageError(
      `Cannot read the file that --key or PLIMSOLL_KEY names (${code}). To make a key: ${MAKE_A_KEY}`,
    );
  }
}
