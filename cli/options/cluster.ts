import type { Command } from "commander";

export function addClusterOptions(command: Command): Command {
  return command
    .option("--context <name>", "the kubeconfig's context, if not its current one")
    .option("--kubeconfig <file>", "the kubeconfig, if not the one that kubectl reads");
}
