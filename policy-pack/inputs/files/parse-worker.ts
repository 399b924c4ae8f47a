import { readFileSync, statSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { tuneCompilerForShortRun } from "../../../lib/util/tune-compiler";
import { decodeText } from "../../../lib/util/yaml/decode";
import { pack, type Packed } from "../../../lib/util/yaml/packed";
import type { WorkerData } from "./parse-ahead";

/** A larger file is read a batch at a time by the main thread, which takes less memory. */
const MAX_FILE_BYTES = 2 ** 23;

tuneCompilerForShortRun();
const { files, taken } = workerData as WorkerData;
for (let file; (file = files[Atomics.add(taken, 0, 1)]) !== undefined;) parentPort?.postMessage(parse(file));

function parse(file: string): Packed | undefined {
  try {
    // A pipe can be read only once.
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? pack(decodeText(readFileSync(file))) : undefined;
  } catch {
    return undefined;
  }
}
