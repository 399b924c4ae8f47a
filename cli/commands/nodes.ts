import type { Command } from "commander";
import { addClusterOptions } from "../options/cluster";
import { ExitCode } from "../exit-code";
import type { AuditOptions } from "../../operations/nodes";
import { formatText } from "../formatters/nodes";
import { safeJson } from "../formatters/safe-json";
import { textOrJson } from "../options/format";
import { print } from "../print";
import { parseReadable, parseSeconds, repeatable } from "../options/parsers";

export function addNodes(program: Command): void {
  const nodes = program.command("nodes").description("look at the nodes of the pools");
  addClusterOptions(nodes.command("audit"))
    .description("find drift on the pools' nodes and judge the CIS worker controls, changing nothing")
    .argument("[node...]", "only these nodes")
    .option("--pool <name>", "only this pool's nodes; repeatable", repeatable)
    .option("--no-ssh", "use only the API server, and report the hosts as not inspected")
    .option("--ssh-user <name>", "who logs in, if not the one in your ssh config")
    .option("--ssh-identity <file>", "a private key to log in with", parseReadable)
    .option("--ssh-config <file>", "the ssh config, if not your usual one", parseReadable)
    .option("--ssh-by-name", "connect to each node's name, and not to its InternalIP")
    .option("--timeout <seconds>", "how long each host may take", parseSeconds, 120)
    .addOption(textOrJson("the report"))
    .addHelpText("after", "\nExit code: 0 clean, 1 drift or a failed control, 2 something was not inspected.")
    .action(async (names: string[], options: AuditOptions & { format: "text" | "json" }) => {
      const { auditNodes } = await import("../../operations/nodes/index.js");
      const report = await auditNodes(names, options);
      await print(options.format === "json" ? [safeJson(report)] : formatText(report));
      const { failed, notInspected } = report.summary;
      process.exitCode = failed > 0 ? ExitCode.blocked : notInspected > 0 ? ExitCode.couldNotRun : ExitCode.clear;
    });
}
