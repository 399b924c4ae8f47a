import { on } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { tuneCompilerForShortRun } from "../../../lib/util/tune-compiler";
import type { Packed } from "../../../lib/util/yaml/packed";

export interface WorkerData {
  readonly files: readonly string[];
  /** A counter, shared between the threads, of the files that either has started to parse. */
  readonly taken: Int32Array;
}

/** For smaller inputs, starting a worker takes more time than it saves. */
const MIN_BYTES_FOR_WORKER = 2 ** 20;

/** Parses files on a worker thread while the main thread runs the rules. Results are the same without it. */
export class ParseAhead {
  private readonly taken = new Int32Array(new SharedArrayBuffer(4));
  private readonly worker: Worker;
  private readonly results: AsyncIterator<[Packed | undefined], undefined>;
  private position = 0;

  private constructor(files: readonly string[]) {
    this.worker = new Worker(require.resolve("./parse-worker"), {
      workerData: { files, taken: this.taken } satisfies WorkerData,
    });
    this.results = on(this.worker, "message") as typeof this.results;
  }

  static forLargeInput(files: readonly { readonly path: string; readonly bytes: number }[]): ParseAhead | undefined {
    if (files.reduce((sum, { bytes }) => sum + bytes, 0) < MIN_BYTES_FOR_WORKER) return undefined;
    if (files.length > 1 && availableParallelism() > 1) return new ParseAhead(files.map(({ path }) => path));
    // A worker does this itself, once it has started.
    tuneCompilerForShortRun();
    return undefined;
  }

  /** Call it once for each file, in order. Undefined means that the caller is to parse that file. */
  async next(): Promise<Packed | undefined> {
    const file = this.position++;
    const isOurs = Atomics.compareExchange(this.taken, 0, file, file + 1) === file;
    return isOurs ? undefined : (await this.results.next()).value?.[0];
  }

  stop(): void {
    void this.worker.terminate();
  }
}
