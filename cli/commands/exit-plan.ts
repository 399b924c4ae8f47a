import type { Command } from "commander";
import type { StateOptions } from "../../operations/exit-plan/read-state";
import { print } from "../print";
import { safeJson } from "../formatters/safe-json";
import { textOrJson } from "../options/format";
import { stdinFor } from "../options/input";

export function addExitPlan(program: Command): void {
  program
    .command("exit-plan")
    .description("list what moving a stack to another provider takes")
    .argument("[state]", "a file that `pulumi stack export` wrote, or - for standard input")
    .option("-s, --stack <name>", "read this Pulumi stack instead")
    .option("-C, --cwd <folder>", "its project (default: the one around this folder)")
    .addOption(textOrJson("it"))
    .action(async (file: string | undefined, options: StateOptions & { format: "text" | "json" }) => {
      const { makeExitPlan } = await import("../../operations/exit-plan/index.js");
      const { formatExitPlan } = await import("../formatters/exit-plan.js");
      const plan = await makeExitPlan(file, { ...options, stdin: stdinFor([file]) });
      await print([options.format === "json" ? safeJson(plan) : formatExitPlan(plan)]);
    });
}
