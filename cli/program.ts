import { Command } from "commander";
import { addCheck } from "./commands/check";
import { addPolicyPack } from "./commands/policy-pack";
import { VERSION } from "./package";

export function createProgram(): Command {
  const program = new Command("plimsoll")
    .description("Finds what a Kubernetes version would break, before anything is applied.")
    .version(VERSION)
    .exitOverride();
  for (const add of [addCheck, addPolicyPack]) add(program);
  return program;
}
