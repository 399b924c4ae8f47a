import type { Command } from "commander";
import type { Verdict } from "../../lib/contracts/ai/approvals";
import type { ApprovalOptions } from "../../operations/approvals";
import { addClusterOptions } from "../options/cluster";
import { print } from "../print";
import { safeJson } from "../formatters/safe-json";
import { textOrJson } from "../options/format";

interface ListOptions extends ApprovalOptions {
  readonly all?: boolean;
  readonly format: "text" | "json";
}

export function addApprovals(program: Command): void {
  const approvals = program.command("approvals").description("see and decide the tool calls that agents wait with");

  addNamespaceOptions(approvals.command("list", { isDefault: true }))
    .description("show the calls that wait for a person, with their arguments")
    .allowExcessArguments(false)
    .option("--all", "also those that have been decided, used, or have expired")
    .addOption(textOrJson("them"))
    .action(async (options: ListOptions) => {
      const { listApprovals } = await import("../../operations/approvals/index.js");
      const { formatList } = await import("../formatters/approvals.js");
      const listed = await listApprovals(options);
      await print([options.format === "json" ? safeJson({ approvals: listed }) : formatList(listed, options.all)]);
    });

  addDecision(approvals.command("approve").description("let one call run, once"), "approved");
  addDecision(approvals.command("deny").description("refuse one call"), "denied");
}

function addDecision(command: Command, verdict: Verdict): void {
  addNamespaceOptions(command)
    .argument("<id>", "as the list shows it")
    .option("--reason <text>", "why, for the record; an agent is told why it was denied")
    .addHelpText("after", "\nExit code: 0 decided, 2 it could not be.")
    .action(async (id: string, options: ApprovalOptions & { reason?: string }) => {
      const { decideApproval } = await import("../../operations/approvals/index.js");
      const { formatOne } = await import("../formatters/approvals.js");
      await print([formatOne(await decideApproval(id, verdict, options))]);
    });
}

function addNamespaceOptions(command: Command): Command {
  return addClusterOptions(command).option(
    "-n, --namespace <name>",
    "the gateway's namespace (default: every namespace)",
  );
}
