import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "../checkout";
import { command } from "../command";
import { benchmarkPeers, benchmarkScale, benchmarkStart } from "./check";
import { benchmarkGateway } from "./gateway";
import { benchmarkGrowth } from "./growth";
import { benchmarkInventory } from "./inventory";
import { benchmarkKubeconform } from "./kubeconform";
import { benchmarkPlugin } from "./plugin";
import { benchmarkPreview } from "./preview";
import { benchmarkSigner } from "./signer";

const BENCHMARKS = new Map([
  ["peers", benchmarkPeers],
  ["kubeconform", benchmarkKubeconform],
  ["scale", benchmarkScale],
  ["growth", benchmarkGrowth],
  ["start", benchmarkStart],
  ["preview", benchmarkPreview],
  ["plugin", benchmarkPlugin],
  ["signer", benchmarkSigner],
  ["gateway", benchmarkGateway],
  ["inventory", benchmarkInventory],
]);

command(async () => {
  const asked = process.argv.slice(2);
  const unknown = asked.find((name) => !BENCHMARKS.has(name));
  if (unknown !== undefined)
    throw new Error(`There is no benchmark "${unknown}". Use any of: ${[...BENCHMARKS.keys()].join(", ")}.`);
  await compile();
  console.log(`Node.js ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model ?? "unknown CPU"}`);

  for (const [name, run] of BENCHMARKS) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    console.log(`\n${name}`);
    const scratch = mkdtempSync(join(tmpdir(), "plimsoll-bench-"));
    try {
      // The search for a plimsoll.yaml stops at a repository's root.
      mkdirSync(join(scratch, ".git"));
      await run(scratch);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
});
