import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Sample {
  readonly seconds: number;
  /** Peak resident memory. */
  readonly megabytes?: number;
}

export interface Candidate {
  readonly name: string;
  readonly runs: number;
  /** Throws unless the program did its whole job, since a failure is fast too. */
  readonly run: () => Sample | Promise<Sample>;
}

/** The median time and the peak memory of each. They take turns, so that a change in load falls on all alike. */
export async function measureAll<Key extends string>(
  candidates: Readonly<Record<Key, Candidate>>,
): Promise<Record<Key, Sample>> {
  const entries = (Object.entries(candidates) as [Key, Candidate][]).map(([key, candidate]) => ({
    key,
    candidate,
    samples: [] as Sample[],
  }));
  for (let round = 0; entries.some(({ candidate }) => round < candidate.runs); round++) {
    for (const { candidate, samples } of entries) if (round < candidate.runs) samples.push(await candidate.run());
  }
  const results = entries.map(({ key, candidate, samples }) => {
    const times = samples.map(({ seconds }) => seconds).sort((a, b) => a - b);
    const seconds = times[times.length >> 1] ?? NaN;
    const megabytes = Math.max(...samples.map((sample) => sample.megabytes ?? NaN));
    const spread = `${(times[0] ?? NaN).toFixed(3)} to ${(times.at(-1) ?? NaN).toFixed(3)} in ${times.length}`;
    console.log(
      `  ${candidate.name.padEnd(44)} ${seconds.toFixed(3).padStart(8)} s  (${spread})${megabytes ? `  ${megabytes.toFixed(0)} MB` : ""}`,
    );
    return [key, { seconds, megabytes }];
  });
  return Object.fromEntries(results) as Record<Key, Sample>;
}

/** Runs a program under GNU time, with its output going to a file. `expected` must be in that output. */
export function timed(
  scratch: string,
  [program, ...args]: readonly [string, ...string[]],
  expected: RegExp,
  env = {},
): Sample {
  const [outputFile, memoryFile] = [join(scratch, "output"), join(scratch, "memory")];
  const output = openSync(outputFile, "w");
  const started = performance.now();
  const { status, error } = spawnSync("time", ["--quiet", "--format=%M", `--output=${memoryFile}`, program, ...args], {
    cwd: scratch,
    // Reading extra certificates doubles Node's own start, which would make every ratio to it look better.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env },
    stdio: ["ignore", output, output],
  });
  const seconds = (performance.now() - started) / 1000;
  closeSync(output);

  if (error) throw new Error(`The benchmark needs GNU time on PATH: ${error.message}`);
  if (status === 127) throw new Error(`${program} is not on PATH. docs/benchmarks.md says where to get it.`);
  const text = readFileSync(outputFile, "utf8");
  if (!expected.test(text)) throw new Error(`${program} did not do its job. Its output ends:\n${text.slice(-2000)}`);
  return { seconds, megabytes: Number(readFileSync(memoryFile, "utf8")) / 1024 };
}

export function describeTarget(goal: string, measured: number, limit: number, unit = "×"): void {
  console.log(
    `  ${measured <= limit ? "met   " : "MISSED"} ${goal}: ${measured.toPrecision(3)}${unit}, at most ${limit}${unit}`,
  );
}

/** Times one input at its size and at ten times that. */
export async function describeGrowthTarget(atSize: (size: number) => Candidate, size: number): Promise<void> {
  const { small, large } = await measureAll({ small: atSize(size), large: atSize(10 * size) });
  describeTarget("time at ten times the size", large.seconds / small.seconds, 12);
}
