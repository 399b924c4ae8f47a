import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Semaphore } from "async-mutex";
import { cacheFolder } from "../../../lib/util/cache-folder";
import { readOwnBytes } from "../../../lib/util/own-file";
import { runProgram, type ProgramResult } from "../../../lib/util/run-program";
import { withScratchFolder } from "../../../lib/util/scratch-file";
import { sha256 } from "../../../lib/util/sha256";
import { CannotRender, programError } from "../renderer-errors";
import { rendererEnvironment } from "../renderer-process";
import type { ChartReference } from "./chart";
import { explainHelmError } from "./errors";
import { flagsOf, type Flags } from "./flags";
import { isExactVersion } from "./versions";

const downloads = new Semaphore(4);

const LOOPBACK = /^oci:\/\/(?:localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?\//;

type PullResult = Buffer | Exclude<ProgramResult, { status: "done" }>;

/** Runs `helm pull`, which uses the credentials that Helm has. */
export async function pullChart(reference: string, flags: Flags, cwd?: string): Promise<PullResult> {
  const pull = (more: Flags) =>
    withScratchFolder(async (destination): Promise<PullResult> => {
      const args = ["pull", ...flagsOf({ ...flags, ...more, destination }), "--", reference];
      const result = await runProgram("helm", args, { cwd, env: rendererEnvironment({ isOnline: true }) });
      return result.status === "done" ? readFileSync(join(destination, readdirSync(destination)[0] ?? "")) : result;
    });
  return downloads.runExclusive(async () => {
    const result = await pull({});
    // As with Docker, only a registry on this machine may do without TLS.
    const isPlain = "stderr" in result && result.stderr.includes("HTTP response to HTTPS") && LOOPBACK.test(reference);
    return isPlain ? pull({ "plain-http": true }) : result;
  });
}

/** An exact version or a digest is downloaded once, and kept in the cache. A range is looked up on every run. */
export async function downloadChart(chart: ChartReference): Promise<Buffer> {
  const { name, version, digest } = chart;
  const isFixed = digest !== undefined || isExactVersion(version);
  const file = join(cacheFolder(), "charts", `${sha256(JSON.stringify(chart))}.tgz`);
  const cached = isFixed ? readOwnBytes(file) : undefined;
  if (cached) return cached;

  const result = await pullChart(...pullArguments(chart));
  if (!Buffer.isBuffer(result)) {
    if (result.status !== "failed") throw new CannotRender(programError(name, "Helm", result));
    const { cause, fix } = explainHelmError(result.stderr);
    throw new CannotRender({ cause: `the chart ${name} could not be downloaded, because ${cause}`, fix });
  }
  if (isFixed) store(file, result);
  return result;
}

function pullArguments({ repository, name, version, digest, archive }: ChartReference): [string, Flags] {
  if (archive !== undefined) return [archive, {}];
  // A dependency may give the name that `helm repo add` gave its repository.
  const alias = /^(?:@|alias:)(.+)/.exec(repository)?.[1];
  if (alias === undefined && !repository.startsWith("oci://")) return [name, { repo: repository, version }];
  const reference = `${alias ?? repository.replace(/\/+$/, "")}/${name}`;
  return digest === undefined ? [reference, { version }] : [`${reference}@${digest}`, {}];
}

function store(file: string, archive: Buffer): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const draft = `${file}.${randomUUID()}`;
    writeFileSync(draft, archive, { mode: 0o600 });
    renameSync(draft, file);
  } catch {
    // A check must work on a read-only file system.
  }
}
