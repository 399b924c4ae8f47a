import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

export interface CompiledBundle {
  readonly script: Script;
  /** Where the build saves V8's bytecode for this text and this Node.js. */
  readonly cacheFile: string;
  run(): void;
}

/** Compiles a file whose text is one function of `require` and `exports`. If the file has a code cache, nothing is parsed. */
export function compileBundle(file: string): CompiledBundle {
  const source = readFileSync(file);
  // V8 itself compares only the text's length and its own version, which differently patched builds share.
  const cacheFile = `${file}.${process.version}-${process.platform}-${process.arch}-${crc32(source)}.cache`;
  const script = new Script(source.toString(), { filename: file, cachedData: readCache(cacheFile) });
  const run = () => (script.runInThisContext() as (...given: unknown[]) => void)(createRequire(file), {});
  return { script, cacheFile, run };
}

function readCache(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}
