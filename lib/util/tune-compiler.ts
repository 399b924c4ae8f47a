import { setFlagsFromString } from "node:v8";

const LESS_INLINING = "--max-inlined-bytecode-size-cumulative=60";

/** By the major version of Node.js, since V8 prints an error for a flag that it lacks. From 24 its defaults are good. */
const FLAGS: Readonly<Partial<Record<string, readonly string[]>>> = {
  20: [LESS_INLINING, "--interrupt-budget=400000"],
  22: [LESS_INLINING, "--invocation-count-for-turbofan=15000"],
};

/**
 * Makes V8 optimise only the hottest functions, in all threads. By default it spends longer optimising the rules than a
 * check takes. Afterwards V8 refuses every code cache, including those of Node's own modules, so load them first.
 */
export function tuneCompilerForShortRun(): void {
  for (const flag of FLAGS[parseInt(process.versions.node)] ?? []) setFlagsFromString(flag);
}
