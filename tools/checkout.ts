import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { mustRun } from "./run";

export const checkout = resolve(__dirname, "..");
export const policyPack = join(checkout, "policy-pack");
export const plimsollCommand = join(checkout, "dist/bin/plimsoll.js");

/** Brings dist/ up to date. Types are left to `npm run typecheck`, which saves most of the time. */
export async function compile(): Promise<void> {
  await mustRun("npm", ["run", "--silent", "build"], { cwd: checkout });
}

/** Copies what a clone would hold if everything were committed now. */
export async function copyCheckout(to: string): Promise<void> {
  const listing = await mustRun("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: checkout,
  });
  for (const file of listing.split("\0")) {
    if (file && existsSync(join(checkout, file))) cpSync(join(checkout, file), join(to, file));
  }
}
