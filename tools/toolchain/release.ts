import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { chmod, open, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { extract } from "tar";
import { Unavailable, type Progress, type Source } from "./source";

/** The platform, in Go's words, which most makers use. */
export const os = process.platform;
export const arch = process.arch === "x64" ? "amd64" : process.arch;

export interface Release {
  readonly name: string;
  /** A program, or a .tar.gz that holds it. */
  readonly url: string;
  /** The maker's SHA-256 list, or a file with that one checksum. */
  readonly checksums: string;
  /** The program's path in the archive. Default: the last part of `url`. */
  readonly file?: string;
  /** Default: Linux and macOS. */
  readonly systems?: readonly NodeJS.Platform[];
  /** How long a server may stay silent before the next source is tried. */
  readonly idleTimeoutMs?: number;
}

/** A maker's official release, checked against the checksums published with it. */
export function release(spec: Release): Source {
  const { name, url, checksums, systems = ["linux", "darwin"] } = spec;
  const file = spec.file ?? basename(url);
  return {
    name,
    file,
    recipe: () => [url, checksums],
    async fill(folder, progress) {
      if (process.env.PLIMSOLL_DOWNLOAD === "never") throw new Unavailable("PLIMSOLL_DOWNLOAD is set to never");
      if (!systems.includes(os) || !["amd64", "arm64"].includes(arch)) {
        throw new Unavailable(`there is no official release for ${os}/${arch}`);
      }
      // The small file goes first and gets little time, so being offline is found out quickly.
      const expected = await publishedChecksum(checksums, basename(url), spec.idleTimeoutMs ?? 5_000);
      const download = join(folder, basename(url));
      const actual = await save(url, download, spec.idleTimeoutMs ?? 30_000, progress);
      if (actual !== expected) {
        throw new Error(
          `${url} has SHA-256 ${actual}, but ${checksums} says ${expected}. Nothing was installed. ` +
            "Try again; if it persists, something between you and the maker is changing the file.",
        );
      }
      if (url.endsWith(".tar.gz")) {
        await extract({ file: download, cwd: folder, strict: true, preserveOwner: false });
        await rm(download);
      }
      if (!existsSync(join(folder, file))) throw new Unavailable(`${url} does not hold ${file}`);
      await chmod(join(folder, file), 0o755);
    },
  };
}

async function publishedChecksum(url: string, fileName: string, idleTimeoutMs: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body(url, idleTimeoutMs)) chunks.push(chunk);
  const text = Buffer.concat(chunks).toString().trim();
  const lines = text.split("\n").map((line) => /^([0-9a-f]{64})(?:\s+\*?(\S+))?\s*$/i.exec(line));
  const match = lines.find((line) => line && (line[2] ? basename(line[2]) === fileName : lines.length === 1));
  if (!match?.[1]) throw new Unavailable(`${url} lists no checksum for ${fileName}`);
  return match[1].toLowerCase();
}

/** Returns the SHA-256 of what it saved. */
async function save(url: string, path: string, idleTimeoutMs: number, progress: Progress): Promise<string> {
  const hash = createHash("sha256");
  const file = await open(path, "w");
  try {
    let bytes = 0;
    for await (const chunk of body(url, idleTimeoutMs)) {
      hash.update(chunk);
      await file.appendFile(chunk);
      bytes += chunk.length;
      progress(`downloading from ${new URL(url).host}, ${Math.round(bytes / 1e6)} MB`);
    }
  } finally {
    await file.close();
  }
  return hash.digest("hex");
}

/** A slow server is waited for; a silent one is not. */
async function* body(url: string, idleTimeoutMs: number): AsyncGenerator<Uint8Array> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), idleTimeoutMs);
  try {
    const response = await fetch(url, { signal: silence.signal });
    if (!response.ok || !response.body) throw new Unavailable(`${url} answered ${response.status}`);
    for await (const chunk of response.body) {
      timer.refresh();
      yield chunk as Uint8Array;
    }
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    const { cause, message } = error as Error & { cause?: { code?: string } };
    const reason = silence.signal.aborted ? `silent for ${idleTimeoutMs / 1000} s` : (cause?.code ?? message);
    throw new Unavailable(`${new URL(url).host} cannot be reached (${reason})`);
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}

/** The folder of a release on GitHub. */
export const github = (repository: string, version: string) =>
  `https://github.com/${repository}/releases/download/v${version}`;
