import type { Command } from "commander";
import type { StateOptions } from "../exit-plan/read";
import { print } from "../output/print";
import { safeJson } from "../output/safe-json";
import { textOrJson } from "../output/text-or-json";

export function addExitPlan(program: Command): void {
  program
    .command("exit-plan")
    .description("list what moving a stack to another provider takes")
    .argument("[state]", "a file that `pulumi stack export` wrote, or - for standard input")
    .option("-s, --stack <name>", "read this Pulumi stack instead")
    .option("-C, --cwd <folder>", "its project (default: the one around this folder)")
    .addOption(textOrJson("it"))
    .action(async (file: string | undefined, options: StateOptions & { format: "text" | "json" }) => {
      const { readState } = await import("../exit-plan/read.js");
      const { exitPlanOf } = await import("../exit-plan/index.js");
      const { formatExitPlan } = await import("../exit-plan/format.js");
      const plan = exitPlanOf(await readState(file, options));
      await print([options.format === "json" ? safeJson(plan) : formatExitPlan(plan)]);
    });
}
