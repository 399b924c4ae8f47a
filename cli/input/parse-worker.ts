import { readFileSync, statSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { decodeText } from "../../kubernetes/yaml/decode";
import { pack, type Packed } from "../../kubernetes/yaml/packed";
import type { Assignment } from "./parse-ahead";

/** A larger file is read a batch at a time by the main thread, which takes less memory. */
const LARGEST_FILE_BYTES = 2 ** 23;

const { files, taken } = workerData as Assignment;
for (let file; (file = files[Atomics.add(taken, 0, 1)]) !== undefined;) parentPort?.postMessage(parse(file));

function parse(file: string): Packed | undefined {
  try {
    // A pipe can be read only once.
    const stats = statSync(file);
    return stats.isFile() && stats.size <= LARGEST_FILE_BYTES ? pack(decodeText(readFileSync(file))) : undefined;
  } catch {
    return undefined;
  }
}
