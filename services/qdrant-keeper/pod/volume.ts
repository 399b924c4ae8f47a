import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { QdrantFolder } from "../../../kubernetes/ai/qdrant";

/** The keeper's own notes, beside Qdrant's data. */
const NOTES = join(QdrantFolder.storage, "keeper");

type Note = "needs-copies" | "audit-cursor";

export function readNote(name: Note): string | undefined {
  return existsSync(join(NOTES, name)) ? readFileSync(join(NOTES, name), "utf8") : undefined;
}

export function writeNote(name: Note, text: string): void {
  mkdirSync(NOTES, { recursive: true });
  writeFileSync(join(NOTES, `${name}.new`), text);
  renameSync(join(NOTES, `${name}.new`), join(NOTES, name));
}

export function removeNote(name: Note): void {
  rmSync(join(NOTES, name), { force: true });
}

/** Who this volume is to Raft. Qdrant writes the file before it has joined, and takes term 0 for a new start. */
export function readRaftState(): { readonly id?: number; readonly hasJoined: boolean } {
  const file = join(QdrantFolder.storage, "raft_state.json");
  if (!existsSync(file)) return { hasJoined: false };
  const { this_peer_id, state } = JSON.parse(readFileSync(file, "utf8")) as {
    this_peer_id: number;
    state: { hard_state: { term: number } };
  };
  return { id: this_peer_id, hasJoined: state.hard_state.term > 0 };
}
