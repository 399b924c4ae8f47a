import { join } from "node:path";
import type { Command } from "commander";
import { PACKAGE_FOLDER } from "../package";

export function addPolicyPack(program: Command): void {
  program
    .command("policy-pack")
    .description("print the folder to give to `pulumi preview --policy-pack`")
    .action(() => console.log(join(PACKAGE_FOLDER, "policy-pack")));
}
