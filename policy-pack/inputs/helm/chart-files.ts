import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { gunzipSync } from "node:zlib";
import { CannotRender } from "../renderer-errors";

/** The path of a chart's folder or archive, or the bytes of an archive. */
export type ChartSource = string | Buffer;

/** A chart's files, by their path in the chart. */
export type ChartFiles = ReadonlyMap<string, Buffer>;

/** The size is Helm's own limit for an archive. */
const MAX_BYTES = 100 * 2 ** 20;
const MAX_ENTRIES = 50_000;

/** What is left of the limits for one chart with all of its subcharts. */
export class Budget {
  bytes = MAX_BYTES;
  private entries = MAX_ENTRIES;

  spend(bytes: number): void {
    if ((this.bytes -= bytes) > 0 && --this.entries > 0) return;
    throw new CannotRender({ cause: "the chart is past the limit of 100 MiB or 50,000 files" });
  }
}

export const isFolder = (source: ChartSource): source is string =>
  typeof source === "string" && statSync(source).isDirectory();

/** In a folder, only the files and folders that `isWanted` accepts are read. */
export function filesOf(source: ChartSource, budget = new Budget(), isWanted?: (path: string) => boolean): ChartFiles {
  if (isFolder(source)) return filesInFolder(source, budget, isWanted);
  if (typeof source !== "string") return filesInArchive(source, budget);
  budget.spend(statSync(source).isFile() ? statSync(source).size : Infinity);
  return filesInArchive(readFileSync(source), budget);
}

function filesInFolder(root: string, budget: Budget, isWanted?: (path: string) => boolean): ChartFiles {
  const files = new Map<string, Buffer>();
  function visit(folder: string, above: readonly string[]): void {
    // Helm follows links, so they are followed here too, except in a circle.
    const real = realpathSync.native(join(root, folder));
    if (above.includes(real)) return;
    for (const name of readdirSync(real)) {
      const path = posix.join(folder, name);
      if (name === ".git" || name === "node_modules" || isWanted?.(path) === false) continue;
      const stats = statSync(join(real, name), { throwIfNoEntry: false });
      budget.spend(stats?.size ?? 0);
      if (stats?.isDirectory()) visit(path, [...above, real]);
      else if (stats?.isFile()) files.set(path, readFileSync(join(real, name)));
    }
  }
  visit("", []);
  return files;
}

function filesInArchive(archive: Buffer, budget: Budget): ChartFiles {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Few runs meet an archive.
  const { Parser } = require("tar") as typeof import("tar");
  const files = new Map<string, Buffer>();
  const parser = new Parser({ brotli: false, zstd: false }).on("entry", (entry: import("tar").ReadEntry) => {
    // The first part of each path is the chart's name.
    const path = posix.normalize(entry.path.split(/[\\/]/).slice(1).join("/"));
    const isSafe = entry.type === "File" && !/^(?:\.\.?(?:\/|$)|\/)/.test(path);
    const chunks: Buffer[] = [];
    if (isSafe) entry.on("end", () => files.set(path, Buffer.concat(chunks)));
    entry.on("data", (chunk) => chunks.push(chunk));
  });
  const tar = decompress(archive, budget);
  budget.spend(tar.length);
  parser.end(tar);
  return files;
}

function decompress(archive: Buffer, budget: Budget): Buffer {
  try {
    const tar = gunzipSync(archive, { maxOutputLength: budget.bytes });
    // The parser would decompress a second layer, with no limit.
    if (tar.readUInt16BE() !== 0x1f8b) return tar;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") budget.spend(Infinity);
  }
  throw new CannotRender({
    cause: "a chart's archive is damaged, or is a Git LFS pointer",
    fix: "Download it again, or run `git lfs pull`.",
  });
}
