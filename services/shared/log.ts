import { clusterClock } from "../../lib/client/clock";
import { messageOf } from "../../lib/util/errors";

type Details = Readonly<Record<string, unknown>>;

/** Writes one JSON line to standard output. */
export function log(event: string, details: Details = {}): void {
  process.stdout.write(lineOf(event, details));
}

/** Like `log`, but waits until the line has left the process. Node.js buffers output while a pipe is full. */
export function logDurably(event: string, details: Details = {}): Promise<void> {
  return writeDurably(lineOf(event, details));
}

export function writeDurably(lines: string | Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(lines, (error) => (error ? reject(error) : resolve()));
  });
}

function lineOf(event: string, details: Details): string {
  return `${JSON.stringify({ time: new Date(clusterClock.now()).toISOString(), event, ...details })}\n`;
}

/** Logs that an informer's list or watch failed. `of` names the collection. */
export function logWatchError(of: string, error: unknown): void {
  log("watch-interrupted", { of, message: messageOf(error) });
}
