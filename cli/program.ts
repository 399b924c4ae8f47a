import { Command } from "commander";
import { addApprovals } from "./commands/approvals";
import { addBaseline } from "./commands/baseline";
import { addCheck } from "./commands/check";
import { addExplain } from "./commands/explain";
import { addGpu } from "./commands/gpu";
import { addNodes } from "./commands/nodes";
import { addPolicyPack } from "./commands/policy-pack";
import { addResize } from "./commands/resize";
import { VERSION } from "./package";

export function createProgram(): Command {
  const program = new Command("plimsoll")
    .description("Finds what a Kubernetes version would break, before anything is applied.")
    .version(VERSION)
    .exitOverride();
  for (const add of [addCheck, addExplain, addBaseline, addPolicyPack, addResize, addNodes, addGpu, addApprovals])
    add(program);
  return program;
}
