import { InvalidArgumentError, Option, type Command } from "commander";

export function addRecordOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--record <folder>", "the evidence record").env("PLIMSOLL_RECORD").default("plimsoll-evidence"),
    )
    .addOption(new Option("--signers <file>", "whose keys to trust").env("PLIMSOLL_SIGNERS").makeOptionMandatory())
    .option("--head <digest>", "a head that was kept outside the record, which it must still reach", parseHead);
}

export function addSigningOptions(command: Command): Command {
  return addRecordOptions(command).addOption(
    new Option("--key <file>", "your private key").env("PLIMSOLL_KEY").makeOptionMandatory(),
  );
}

export function parseId(text: string): string {
  if (/^[0-9a-f]{12,64}$/.test(text)) return text;
  throw new InvalidArgumentError("Give a plan's id, or at least its first 12 characters.");
}

/** An approval needs the whole id, because a requester could make two plans whose ids have the same prefix. */
export function parseWholeId(text: string): string {
  if (/^[0-9a-f]{64}$/.test(text)) return text;
  throw new InvalidArgumentError("Give all 64 characters of the plan's id, as `plimsoll upgrade show` prints it.");
}

function parseHead(text: string): string {
  if (/^[0-9a-f]{64}$/.test(text)) return text;
  throw new InvalidArgumentError("Give all 64 characters of the digest that a command printed as the record's head.");
}
