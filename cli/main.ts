import { inspect } from "node:util";
import { CommanderError } from "commander";
import { LockError } from "../lib/contracts/images/lock";
import { UsageError } from "../lib/util/errors";
import { ExitCode } from "./exit-code";
import { isReaderGone, printError } from "./print";
import { createProgram } from "./program";

// A reader such as `head` may close the pipe early. That must not change the exit code.
process.stdout.on("error", (error) => {
  if (!isReaderGone(error)) fail(error);
});
// A closed standard error must not stop an update.
process.stderr.on("error", () => undefined);

createProgram().parseAsync().catch(fail);

/** Never exits with 1, even on a bug, because a pipeline would read that as a verdict. */
function fail(error: unknown): void {
  if (error instanceof UsageError || error instanceof LockError) printError(`plimsoll: ${error.message}`);
  else if (!(error instanceof CommanderError)) printError(inspect(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? ExitCode.clear : ExitCode.couldNotRun;
}
