import type { Command } from "commander";
import { parseReadable } from "./parsers";

/** The options of every command that runs a Pulumi program. */
export function addProjectOptions(command: Command): Command {
  return command
    .option("-C, --cwd <folder>", "the Pulumi project (default: the one around this folder)")
    .option("--config-file <file>", "the stack's settings, if not where Pulumi looks for them", parseReadable);
}
