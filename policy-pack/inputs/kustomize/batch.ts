// Most of a small build's time goes on starting kustomize and on loading its schemas, so small builds share a run.
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import type { ProgramResult } from "../../../lib/util/run-program";
import { withScratchFolder } from "../../../lib/util/scratch-file";
import { marking, splitOutput } from "./isolation";
import { runKustomize, type Build } from "./run";

/** kustomize's time grows with the square of the number of objects in a run. */
const OBJECTS_IN_BATCH = 200;
const OBJECTS_IN_MEMBER = 50;

interface Member {
  readonly build: Build;
  readonly size: () => number;
  readonly resolve: (result: ProgramResult | Promise<ProgramResult>) => void;
}

const waiting: Member[] = [];

/** Builds that start in the same turn of the event loop may share a run. `size` is that of `sizeInBatch`. */
export function buildInBatch(build: Build, size: () => number): Promise<ProgramResult> {
  return new Promise((resolve) => {
    if (waiting.push({ build, size, resolve }) === 1) setImmediate(() => start(waiting.splice(0)));
  });
}

function start(members: readonly Member[]): void {
  const sizes = members.map(({ size }) => (members.length > availableParallelism() ? size() : Infinity));
  const total = sizes.reduce((sum, size) => sum + (size > OBJECTS_IN_MEMBER ? 0 : size), 0);
  const limit = total / Math.max(availableParallelism(), Math.ceil(total / OBJECTS_IN_BATCH));

  const batches: { members: Member[]; size: number }[] = [];
  const open = new Map<string, (typeof batches)[number]>();
  for (const [index, member] of members.entries()) {
    const size = sizes[index] ?? Infinity;
    const flags = member.build.flags.join(" ");
    const batch = size > OBJECTS_IN_MEMBER ? undefined : open.get(flags);
    if (batch && batch.size < limit) {
      batch.members.push(member);
      batch.size += size;
      continue;
    }
    const started = { members: [member], size };
    batches.push(started);
    if (size <= OBJECTS_IN_MEMBER) open.set(flags, started);
  }
  for (const batch of batches) void run(batch.members);
}

async function run(members: readonly Member[]): Promise<void> {
  // Whatever goes wrong in a shared run, each member is then built alone, which shows whose error it is.
  const outputs = members.length > 1 ? await buildTogether(members.map(({ build }) => build)).catch(() => []) : [];
  for (const [index, { build, resolve }] of members.entries()) {
    const stdout = outputs[index];
    resolve(stdout === undefined ? runKustomize(build) : { status: "done", stdout, stderr: "" });
  }
}

/** The builds must have the same flags. */
export function buildTogether(builds: readonly Build[]): Promise<(string | undefined)[]> {
  return withScratchFolder(async (scratch) => {
    const root = realpathSync(scratch);
    const write = (name: string, kustomization: object) => {
      mkdirSync(join(root, name));
      writeFileSync(join(root, name, "kustomization.yaml"), JSON.stringify(kustomization));
    };
    for (const [index, { folder }] of builds.entries())
      write(String(index), marking(relative(join(root, String(index)), folder), index));
    write("all", { resources: builds.map((_, index) => `../${index}`) });
    const result = await runKustomize({ folder: join(root, "all"), flags: builds[0]?.flags ?? [] });
    return result.status === "done" ? splitOutput(result.stdout, builds.length) : [];
  });
}
