import { createReadStream, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { QdrantFolder } from "../../../lib/contracts/ai/qdrant";
import { log, writeDurably } from "../../shared/log";
import { pause, SECOND } from "../../../lib/util/time";
import { messageOf } from "../../../lib/util/errors";
import { readState, writeState } from "./volume";

const AUDIT_FOLDER = join(QdrantFolder.storage, "audit");
const NEWLINE = 10;

/** Copies Qdrant's audit files to standard output, where the node's log shipper finds them. Qdrant deletes old ones. */
export async function shipAuditLog(stopping: AbortSignal): Promise<void> {
  // The kubelet stops this container after Qdrant, so one more pass finds the last lines.
  for (let isLast = false; !isLast; await pause(SECOND, stopping)) {
    isLast = stopping.aborted;
    await shipNewLines().catch((error: unknown) => log("audit-not-shipped", { message: messageOf(error) }));
  }
}

/** The cursor advances after the lines are written, so a crash may repeat lines but loses none. */
async function shipNewLines(): Promise<void> {
  const [reached = "", offset = "0"] = readState("audit-cursor")?.split(" ") ?? [];
  // File names contain the date, so they sort by age.
  const files = existsSync(AUDIT_FOLDER) ? readdirSync(AUDIT_FOLDER).sort() : [];
  for (const file of files.filter((name) => name >= reached)) {
    let position = file === reached ? Number(offset) : 0;
    let unfinished = Buffer.alloc(0);
    for await (const chunk of createReadStream(join(AUDIT_FOLDER, file), { start: position })) {
      const text = Buffer.concat([unfinished, chunk as Buffer]);
      const end = text.lastIndexOf(NEWLINE) + 1;
      unfinished = text.subarray(end);
      if (end === 0) continue;
      await writeDurably(text.subarray(0, end));
      position += end;
      writeState("audit-cursor", `${file} ${position}`);
    }
  }
}
