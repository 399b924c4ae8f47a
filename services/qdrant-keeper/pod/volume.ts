import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { QdrantFolder } from "../../../lib/contracts/ai/qdrant";
import { replaceFile } from "../../../lib/util/replace-file";

/** This program's state files are on the volume, beside Qdrant's data. */
const STATE_FOLDER = join(QdrantFolder.storage, "keeper");

type StateFile = "needs-copies" | "audit-cursor";

export function readState(name: StateFile): string | undefined {
  return existsSync(join(STATE_FOLDER, name)) ? readFileSync(join(STATE_FOLDER, name), "utf8") : undefined;
}

export function writeState(name: StateFile, text: string): void {
  // The cursor is not flushed, because that would delay tokens every second. Losing it only repeats audit lines.
  replaceFile(join(STATE_FOLDER, name), text, { flush: name !== "audit-cursor" });
}

export function removeState(name: StateFile): void {
  rmSync(join(STATE_FOLDER, name), { force: true });
}

/** Reads this volume's Raft identity. Qdrant writes the file before it joins, and treats term 0 as a fresh start. */
export function readRaftState(): { readonly id?: number; readonly hasJoined: boolean } {
  const file = join(QdrantFolder.storage, "raft_state.json");
  if (!existsSync(file)) return { hasJoined: false };
  const { this_peer_id, state } = JSON.parse(readFileSync(file, "utf8")) as {
    this_peer_id: number;
    state: { hard_state: { term: number } };
  };
  return { id: this_peer_id, hasJoined: state.hard_state.term > 0 };
}
