import { setFlagsFromString } from "node:v8";

/** The garbage collector's helper threads would only wait for a core that the rules or the parser are using. */
const COMMON = ["--max-inlined-bytecode-size-cumulative=60", "--no-parallel-scavenge"];

/** By the major version of Node.js, since V8 prints an error for a flag that it lacks. From 24 its defaults are good. */
const FLAGS: Readonly<Partial<Record<string, readonly string[]>>> = {
  20: [...COMMON, "--interrupt-budget=400000"],
  22: [...COMMON, "--invocation-count-for-turbofan=15000"],
};

/**
 * Makes V8 optimise only the hottest functions, in all threads. By default it spends longer optimising the rules than a
 * check takes. Afterwards V8 refuses every code cache, including those of Node's own modules, so load them first.
 */
export function tuneCompilerForShortRun(): void {
  for (const flag of FLAGS[parseInt(process.versions.node)] ?? []) setFlagsFromString(flag);
}
