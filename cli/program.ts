import { Command } from "commander";
import { addApprovals } from "./commands/approvals";
import { addBaseline } from "./commands/baseline";
import { addCheck } from "./commands/check";
import { addEvidence } from "./commands/evidence";
import { addExitPlan } from "./commands/exit-plan";
import { addExplain } from "./commands/explain";
import { addGpu } from "./commands/gpu";
import { addImages } from "./commands/images";
import { addInventory } from "./commands/inventory";
import { addNodes } from "./commands/nodes";
import { addPolicyPack } from "./commands/policy-pack";
import { addPreview } from "./commands/preview";
import { addResize } from "./commands/resize";
import { addUpgrade } from "./commands/upgrade";
import { printableLines } from "./formatters/terminal";
import { VERSION } from "../lib/util/package";

const COMMANDS = [
  ...[addCheck, addPreview, addExplain, addBaseline, addPolicyPack, addImages],
  ...[addInventory, addUpgrade, addEvidence, addExitPlan],
  ...[addResize, addNodes, addGpu, addApprovals],
];

export function createProgram(): Command {
  const program = new Command("plimsoll")
    .description("Finds what a Kubernetes version would break, and keeps evidence of each change to a cluster.")
    .version(VERSION)
    .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program;
}
