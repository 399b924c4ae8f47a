import { Option, type Command } from "commander";
import { KNOWN_VERSIONS } from "../../policy-pack/config/target";
import { repeatable } from "./parsers";

/** The arguments of every command that reads objects. */
export function addInputOptions(command: Command): Command {
  return command
    .argument("[path...]", "files, folders, charts and kustomizations, or - for standard input (default: this folder)")
    .option(
      "--target <version>",
      `the Kubernetes version to judge against, ${KNOWN_VERSIONS} (default: from plimsoll.yaml, or 1.37)`,
    )
    .option("--config <file>", "the one plimsoll.yaml to use (default: $PLIMSOLL_CONFIG, or the nearest to each file)")
    .addOption(
      new Option("--profile <profile>", "under regulated, good practice blocks too").choices(["default", "regulated"]),
    )
    .addOption(
      new Option("--pod-security <level>", "for pods whose namespace declares no level (default: baseline)").choices([
        "baseline",
        "restricted",
      ]),
    )
    .option("--cluster-version <version>", "the cluster's version today (default: the target)")
    .option("--api-versions <list>", "the custom APIs that the cluster serves, for charts (repeatable)", repeatable)
    .option("--static-pods <folder>", "a folder whose Pods are static pods (repeatable)", repeatable)
    .option("-f, --values <file>", "values for a chart (repeatable)", repeatable)
    .option("-n, --namespace <name>", "the namespace that a chart goes in, or the only one to read from a cluster")
    .option("--context <name>", "read the live cluster of this kubeconfig context")
    .option("--kubeconfig <file>", "read a live cluster through this kubeconfig")
    .option("--helm-releases", "on a live cluster, also read the Secrets in which Helm stores its releases");
}

/** Opens standard input only if a path asks for it. */
export function stdinFor(paths: readonly (string | undefined)[]): AsyncIterable<Buffer> | undefined {
  return paths.includes("-") ? process.stdin : undefined;
}
