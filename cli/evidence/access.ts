import { readFileSync } from "node:fs";
import { History } from "../../evidence/history";
import { MAKE_A_KEY, parsePrivateKey } from "../../evidence/keys";
import { Scribe } from "../../evidence/scribe";
import { Signers } from "../../evidence/signers";
import { Store } from "../../evidence/store";
import { CannotRun } from "../../policy-pack/cannot-run";
import { readValidated } from "../../policy-pack/config/read-file";
import { isWithin, realPathOf } from "../paths";
import type { RecordOptions, SigningOptions } from "./options";
import { signersSchema } from "./signers-schema";

export function openHistory(options: RecordOptions): History {
  const store = new Store(options.record);
  if (store.entryNames().length === 0)
    throw new CannotRun(`There is no record in ${options.record}. Name its folder with --record.`);
  return new History(store, readSigners(options), options.head);
}

export function openScribe(options: SigningOptions): Scribe {
  const key = parsePrivateKey(readKey(options.key), options.key, process.env.PLIMSOLL_KEY_PASSPHRASE);
  return new Scribe(new Store(options.record), readSigners(options), key, options.head);
}

function readSigners({ record, signers }: RecordOptions): Signers {
  if (isWithin(realPathOf(signers), realPathOf(record))) {
    throw new CannotRun(
      `${signers} is in the record, which cannot vouch for itself. Keep it where the record's writers cannot change it.`,
    );
  }
  return new Signers(readValidated(signers, signersSchema));
}

function readKey(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    // The name is left out, since a likely slip is to give the key itself.
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new CannotRun(
      `Cannot read the file that --key or PLIMSOLL_KEY names (${code}). To make a key: ${MAKE_A_KEY}`,
    );
  }
}
