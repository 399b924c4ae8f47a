// Owns one cluster, as the first process of the cluster's namespaces. It stops when its channel to the command closes,
// so it cleans up even after a SIGKILL. Once it is gone, the kernel ends every other process and removes the network.
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import type { Boot, Started } from "./namespaces";

export type Report = Started | { readonly error: string };

const [folder, bootModule, options] = process.argv.slice(2);
const owned: { stop(): Promise<void> }[] = [];

async function stop(): Promise<void> {
  await Promise.allSettled(owned.map((started) => started.stop()));
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  } finally {
    process.exit();
  }
}

function report(message: Report, then: () => void = () => undefined): void {
  process.send?.(message, then);
}

function fail(error: Error): void {
  report({ error: error.message }, stop);
}

async function start(): Promise<Started> {
  const { boot }: { boot: Boot } = createRequire(__filename)(bootModule);
  return boot(folder, JSON.parse(options), { own: (started) => owned.push(started), fail });
}

for (const event of ["disconnect", "SIGTERM"]) process.on(event, stop);
process.on("uncaughtException", fail);
if (process.connected) start().then(report, fail);
else void stop();
