import type { Command } from "commander";
import { POLICY_PACK } from "../../lib/util/package";

export function addPolicyPack(program: Command): void {
  program
    .command("policy-pack")
    .description("print the folder to give to `pulumi preview --policy-pack`")
    .action(() => console.log(POLICY_PACK));
}
