// Owns one control plane. It is a process of its own so that it can clean up however the tests end, even by SIGKILL:
// its channel to them closes, and that is its signal to stop.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { boot } from "./boot";
import { Daemons } from "./daemons";

export type Report = { readonly folder: string } | { readonly error: string };

const [bin, options] = process.argv.slice(2) as [string, string];
const folder = mkdtempSync(join(tmpdir(), "plimsoll-cluster-"));
const daemons = new Daemons(bin, folder, fail);

async function stop(): Promise<void> {
  await daemons.stop();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  process.exit();
}

function report(message: Report, then: () => void = () => undefined): void {
  process.send?.(message, then);
}

function fail(error: Error): void {
  report({ error: error.message }, stop);
}

for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, stop);
process.on("uncaughtException", fail);
if (process.connected) boot(daemons, bin, folder, JSON.parse(options)).then(() => report({ folder }), fail);
else void stop();
