import type { Command } from "commander";
import type { Verdict } from "../../kubernetes/ai/approvals";
import type { ApprovalOptions } from "../approvals/desk";
import { onCluster } from "../cluster-options";
import { print } from "../output/print";
import { safeJson } from "../output/safe-json";
import { textOrJson } from "../output/text-or-json";

interface ListOptions extends ApprovalOptions {
  readonly all?: boolean;
  readonly format: "text" | "json";
}

export function addApprovals(program: Command): void {
  const approvals = program.command("approvals").description("see and decide the tool calls that agents wait with");

  inNamespace(approvals.command("list", { isDefault: true }))
    .description("show the calls that wait for a person, with their arguments")
    .allowExcessArguments(false)
    .option("--all", "also those that have been decided, used, or have expired")
    .addOption(textOrJson("them"))
    .action(async (options: ListOptions) => {
      const { listApprovals } = await import("../approvals/desk.js");
      const { formatList } = await import("../approvals/format.js");
      const listed = (await listApprovals(options)).filter(({ state }) => options.all || state === "pending");
      await print([options.format === "json" ? safeJson({ approvals: listed }) : formatList(listed, options.all)]);
    });

  addVerdict(approvals.command("approve").description("let one call run, once"), "approved");
  addVerdict(approvals.command("deny").description("refuse one call"), "denied");
}

function addVerdict(command: Command, verdict: Verdict): void {
  inNamespace(command)
    .argument("<id>", "as the list shows it")
    .option("--reason <text>", "why, for the record; an agent is told why it was denied")
    .addHelpText("after", "\nExit code: 0 decided, 2 it could not be.")
    .action(async (id: string, options: ApprovalOptions & { reason?: string }) => {
      const { decide } = await import("../approvals/desk.js");
      const { formatOne } = await import("../approvals/format.js");
      await print([formatOne(await decide(id, verdict, options))]);
    });
}

function inNamespace(command: Command): Command {
  return onCluster(command).option("-n, --namespace <name>", "the gateway's namespace (default: every namespace)");
}
