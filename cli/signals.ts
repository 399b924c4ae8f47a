import { closeSync } from "node:fs";
import { isatty } from "node:tty";
import type { EngineControls } from "../operations/pulumi/engine";
import { printError } from "./print";

/** `npx` and `timeout` forward a signal, so one Ctrl-C can arrive twice within this time. */
const DUPLICATE_SIGNAL_MS = 1000;

/** Prints Pulumi's output. While Pulumi runs, SIGINT and SIGTERM cancel it instead of ending this process. */
export function terminalControls(): EngineControls {
  const [cancel, force] = [new AbortController(), new AbortController()];
  let cancelledAt: number | undefined;
  function onSignal(): void {
    cancelledAt ??= Date.now();
    (Date.now() - cancelledAt < DUPLICATE_SIGNAL_MS ? cancel : force).abort();
  }
  return {
    onOutput: printError,
    signal: cancel.signal,
    forceSignal: force.signal,
    onRunning(isRunning) {
      if (isRunning) ignoreHangUp();
      for (const name of ["SIGINT", "SIGTERM"]) process[isRunning ? "on" : "off"](name, onSignal);
    },
  };
}

/** Keeps the command running when its terminal closes, as it does when an SSH connection drops. */
export function ignoreHangUp(): void {
  if (process.listeners("SIGHUP").includes(ignore)) return;
  process.on("SIGHUP", ignore);
  // Node.js restores each terminal's mode as it exits, and aborts if that terminal has gone.
  const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
  process.on("exit", () => {
    for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
  });
}

const ignore = () => undefined;
