import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseJson } from "../../lib/util/json";
import { readOwnFile } from "../../lib/util/own-file";
import { replaceFile } from "../../lib/util/replace-file";
import { sha256 } from "../../lib/util/sha256";
import type { Operation } from "./operation";

/** What a preview passes to the update that follows it in another process. It holds only digests and rule ids. */
export interface PreviewResults {
  /** The keys of the deferred checks that passed against the whole stack. */
  readonly passed: readonly string[];
  /** For each resource in the preview, the rules that could not read all of it. */
  readonly incompleteRules: Readonly<Record<string, readonly string[]>>;
}

interface StoredResults extends PreviewResults {
  readonly engine?: string;
  readonly writtenAt: number;
}

type Run = Pick<Operation, "stackId" | "engine">;

const NONE: PreviewResults = { passed: [], incompleteRules: {} };

/** `pulumi up` waits for a confirmation, and the program may be edited meanwhile. */
const MAX_AGE_MS = 60 * 60_000;

/**
 * Returns only results of the same `pulumi` command. Between two commands, the resource that made a check pass may have
 * been removed, and the update would find that out too late.
 */
export function readPreviewResults({ stackId, engine }: Run): PreviewResults {
  const results = parseJson(readOwnFile(fileOf(stackId)) ?? "") as StoredResults | undefined;
  return results?.engine === engine && Date.now() - results.writtenAt <= MAX_AGE_MS ? results : NONE;
}

export function writePreviewResults({ stackId, engine }: Run, results: PreviewResults): void {
  const stored: StoredResults = { ...results, engine, writtenAt: Date.now() };
  try {
    replaceFile(fileOf(stackId), JSON.stringify(stored), { isPrivate: true });
  } catch {
    // A preview must work on a read-only file system. The update then behaves as if it had no preview.
  }
}

/** An unknown value is hashed as null, so its digest differs from that of the eventual value. */
export function shortDigest(...values: unknown[]): string {
  const text = JSON.stringify(values, (_key, value: unknown) => (typeof value === "symbol" ? null : value));
  return sha256(text).slice(0, 32);
}

function fileOf(stackId: string): string {
  return join(tmpdir(), `plimsoll-preview-${shortDigest(stackId)}.json`);
}
