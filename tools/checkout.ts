import { join, resolve } from "node:path";
import { mustRun } from "./run";

export const checkout = resolve(__dirname, "..");
export const policyPack = join(checkout, "policy-pack");
export const plimsollCommand = join(checkout, "dist/cli/main.js");

/** Brings dist/ up to date. Types are left to `npm run typecheck`, which saves most of the time. */
export async function compile(): Promise<void> {
  await mustRun("npm", ["run", "--silent", "build", "--", "--noCheck"], { cwd: checkout });
}
