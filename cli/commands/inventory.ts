import { Option, type Command } from "commander";
import { ExitCode } from "../exit-code";
import type { InventoryOptions } from "../../operations/inventory";
import { print, printError } from "../print";
import { printable } from "../formatters/terminal";
import { repeatable } from "../options/parsers";

interface Options extends InventoryOptions {
  readonly format: "table" | "json" | "csv" | "ansible";
  readonly printRole?: boolean;
}

export function addInventory(program: Command): void {
  program
    .command("inventory")
    .description("list what each cluster is made of, who owns it and what is not known, changing nothing")
    .option("--context <name>", "a context of the kubeconfig; repeatable (default: its current one)", repeatable)
    .addOption(new Option("--all-contexts", "every context of the kubeconfig").conflicts("context"))
    .option("--kubeconfig <file>", "the kubeconfig, if not the one that kubectl reads")
    .option("--config <file>", "the plimsoll.yaml with your own add-ons (default: $PLIMSOLL_CONFIG, or the nearest)")
    .addOption(
      new Option("--format <format>", "how to print it").choices(["table", "json", "csv", "ansible"]).default("table"),
    )
    .option("--print-role", "only print the read-only rights that it needs, for kubectl apply")
    .addHelpText(
      "after",
      "\nExit code: 0 every cluster was read, 2 one did not answer or refused a request. The rest is printed all the same.",
    )
    .action(async (options: Options) => {
      const { FORMATS, formatRole } = await import("../formatters/inventory/formats.js");
      if (options.printRole) return print([formatRole()]);

      const { takeInventories } = await import("../../operations/inventory/index.js");
      const clusters = await takeInventories(options);
      await print([FORMATS[options.format](clusters)]);
      for (const { reason } of clusters.flatMap(({ gaps }) => gaps).filter(({ unread }) => unread)) {
        printError(`plimsoll: ${printable(reason)}`);
        process.exitCode = ExitCode.couldNotRun;
      }
    });
}
