// An update or a verification cannot be repeated, so its signed result is saved on disk until the record has it.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { sha256 } from "../../../lib/util/sha256";
import { shortDigest } from "./digest";
import { RefusalError, UnrecordedResultError } from "./errors";
import type { Entry, Pending } from "./schema";
import type { EvidenceWriter } from "./writer";
import { decodeText } from "../../../lib/util/yaml/decode";
import { messageOf } from "../../../lib/util/errors";
import { openWriter, type SigningOptions } from "./open";

type Result = Pending["content"];

/** The second folder is for a container that has no writable home folder. */
function pendingFolders(): string[] {
  const { XDG_STATE_HOME, HOME } = process.env;
  const state = XDG_STATE_HOME || (HOME && join(HOME, ".local", "state"));
  return [...(state ? [join(state, "plimsoll", "pending")] : []), resolve(".plimsoll", "pending")];
}

/**
 * Adds a result to the record. It saves a copy first, because a network file system may hang until the process is
 * killed.
 */
export function recordResult<Of extends Result>(writer: EvidenceWriter, content: Of): Entry<Of> {
  const time = new Date().toISOString();
  const envelope = writer.signPending(content, time);
  const file = savePending(envelope);
  try {
    const entry = writer.append(content, time);
    if (file !== undefined) rmSync(file, { force: true });
    return { ...entry, content };
  } catch (error) {
    const message = `${describeResult(content)}, but that could not be added to the record. ${messageOf(error)}`;
    throw new UnrecordedResultError(message, envelope, file);
  }
}

/** Opens the record for writing, and first adds any pending results that this key signed. */
export function openWriterWithPending(options: SigningOptions): EvidenceWriter {
  const writer = openWriter(options);
  appendPendingResults(writer, options);
  return writer;
}

export function appendPendingResults(writer: EvidenceWriter, { onNote }: SigningOptions): void {
  const saved = pendingFiles().flatMap((file) => {
    const pending = writer.openPending(orElse("", () => decodeText(readFileSync(file))));
    return pending ? { file, pending } : [];
  });
  if (saved.length === 0) return;
  const history = writer.read();
  // The newest result goes first, because once one verification is added, any other pending one is refused.
  for (const { file, pending } of saved.sort((a, b) => b.pending.time.localeCompare(a.pending.time))) {
    if (!history.entryWith(pending.after)) continue;
    const subject = `${describeResult(pending.content)} at ${pending.time}, for the plan ${shortDigest(pending.content.plan)}`;
    try {
      const { digest } = writer.appendPending(pending);
      rmSync(file, { force: true });
      if (!history.entryWith(digest)) onNote?.(`${subject}. That result has been added to the record.`);
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      renameSync(file, `${file}.refused`);
      onNote?.(`${subject}. That result cannot be added, and stays in ${file}.refused. ${error.message}`);
    }
  }
}

function savePending(envelope: string): string | undefined {
  for (const folder of pendingFolders()) {
    const file = join(folder, `${shortDigest(sha256(envelope))}.json`);
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(file, envelope, { flush: true });
      return file;
    } catch {
      continue;
    }
  }
  return undefined;
}

const pendingFiles = () =>
  pendingFolders().flatMap((folder) =>
    orElse([], () => readdirSync(folder)).flatMap((name) => (name.endsWith(".json") ? join(folder, name) : [])),
  );

/** A folder may not exist, and a concurrent command may remove its file at any moment. */
function orElse<Value>(fallback: Value, attempt: () => Value): Value {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

function describeResult(content: Result): string {
  if (content.kind === "verification") return `The verification gave "${content.outcome}"`;
  return `The update ${content.succeeded ? "succeeded" : "failed"}`;
}
