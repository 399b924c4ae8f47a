import { InvalidArgumentError, Option, type Command } from "commander";

export interface RecordOptions {
  readonly record: string;
  readonly signers: string;
  readonly head?: string;
}

export interface SigningOptions extends RecordOptions {
  readonly key: string;
}

export function onRecord(command: Command): Command {
  return command
    .addOption(
      new Option("--record <folder>", "the evidence record").env("PLIMSOLL_RECORD").default("plimsoll-evidence"),
    )
    .addOption(new Option("--signers <file>", "whose keys to trust").env("PLIMSOLL_SIGNERS").makeOptionMandatory())
    .option("--head <digest>", "a head that was kept outside the record, which it must still reach", parseHead);
}

export function signing(command: Command): Command {
  return onRecord(command).addOption(
    new Option("--key <file>", "your private key").env("PLIMSOLL_KEY").makeOptionMandatory(),
  );
}

export function parseId(text: string): string {
  if (/^[0-9a-f]{12,64}$/.test(text)) return text;
  throw new InvalidArgumentError("Give a plan's id, or at least its first 12 characters.");
}

/** A requester could make two plans whose ids start alike, and show the approver the other one. */
export function parseWholeId(text: string): string {
  if (/^[0-9a-f]{64}$/.test(text)) return text;
  throw new InvalidArgumentError("Give all 64 characters of the plan's id, as `plimsoll upgrade show` prints it.");
}

function parseHead(text: string): string {
  if (/^[0-9a-f]{64}$/.test(text)) return text;
  throw new InvalidArgumentError("Give all 64 characters of the digest that a command printed as the record's head.");
}
