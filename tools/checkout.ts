import { cpSync, existsSync, readFileSync } from "node:fs";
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

/** Makes a repository whose one commit, tagged with the version, holds the working tree. Returns that tag. */
export async function releaseCheckout(to: string): Promise<string> {
  await copyCheckout(to);
  const { version } = JSON.parse(readFileSync(join(to, "package.json"), "utf8")) as { version: string };
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgSign=false", "tag.gpgSign=false"];
  for (const args of [["init"], ["add", "--all"], ["commit", "--message=Release"], ["tag", `v${version}`]])
    await mustRun("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd: to });
  return `v${version}`;
}
