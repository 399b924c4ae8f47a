import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "../../lib/util/cache-folder";
import { cacheEntry, fillOnce } from "./cache";
import { withProgress, type Output } from "./progress";
import { Unavailable, type Program, type Source } from "./source";

export interface ObtainOptions {
  /** Runs before the first build, and only if there is one: a chance to show something before a long wait. */
  readonly beforeBuilding?: () => Promise<void>;
  /** Default: standard error. */
  readonly output?: Output;
}

interface Build {
  readonly title: string;
  readonly source: Source;
  /** Why no quicker source would do. */
  readonly reasons: readonly string[];
}

/** Returns each program's path. Everything quick is done first, so that the builds can be announced together. */
export async function obtain(programs: readonly Program[], options: ObtainOptions = {}): Promise<string[]> {
  const { output = process.stderr } = options;
  const paths: string[] = [];
  const builds: Build[] = [];
  const unavailable = new Map<string, string>();

  async function withoutBuilding({ title, installed, sources }: Program): Promise<string> {
    const ready = (await installed?.()) ?? sources.map(pathOf).find((path) => existsSync(path));
    if (ready) return ready;
    const reasons: string[] = [];
    for (const source of sources) {
      if (source.buildMinutes !== undefined) {
        builds.push({ title, source, reasons });
        return pathOf(source);
      }
      // Programs that share an archive wait for its server only once.
      const reason = unavailable.get(entryOf(source)) ?? (await whyUnavailable(install(title, source, output)));
      if (reason === undefined) return pathOf(source);
      unavailable.set(entryOf(source), reason);
      reasons.push(reason);
    }
    throw new Error(
      `Cannot get ${title}: ${reasons.join("; ") || "it has no release to download"}. Install it on PATH and run this again.`,
    );
  }

  for (const program of programs) paths.push(await withoutBuilding(program));
  if (builds.length > 0) {
    await options.beforeBuilding?.();
    output.write(announcement(builds));
    for (const { title, source } of builds) await install(title, source, output);
  }
  return paths;
}

const entryOf = (source: Source) => cacheEntry(source.name, source.recipe());
const pathOf = (source: Source) => join(entryOf(source), source.file);

async function install(title: string, source: Source, output: Output): Promise<void> {
  try {
    await withProgress(output, title, (progress) =>
      fillOnce(entryOf(source), (folder) => source.fill(folder, progress), progress),
    );
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    throw new Error(`Cannot get ${title}. ${(error as Error).message}`, { cause: error });
  }
  if (!existsSync(pathOf(source))) {
    throw new Error(`${source.file} is missing from ${entryOf(source)}. Delete that folder and run this again.`);
  }
}

async function whyUnavailable(attempt: Promise<void>): Promise<string | undefined> {
  try {
    await attempt;
    return undefined;
  } catch (error) {
    if (error instanceof Unavailable) return error.message;
    throw error;
  }
}

function announcement(builds: readonly Build[]): string {
  const minutes = Math.ceil(builds.reduce((sum, { source }) => sum + (source.buildMinutes ?? 0), 0));
  return [
    "No suitable version of these is installed, so they will be built from source:",
    ...builds.map(({ title, reasons }) => `  ${title}: ${reasons.join("; ") || "it has no release to download"}`),
    `That takes about ${minutes} min on two cores, once. They are kept in ${cacheFolder()}.`,
    "You can stop with Ctrl-C: the next run carries on from what was compiled.\n\n",
  ].join("\n");
}
