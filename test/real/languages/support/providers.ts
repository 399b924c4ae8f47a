import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { versions } from "../../../../tools/toolchain/versions";
import { program, scratchFolder } from "../../../support";

/** `pulumi package add` would download the providers that the plugin needs, even those that are on PATH. */
export async function homeWithProviders(): Promise<string> {
  const home = scratchFolder();
  for (const name of ["kubernetes", "command"] as const) {
    const folder = join(home, "plugins", `resource-${name}-v${versions[`${name}Provider`]}`);
    mkdirSync(folder, { recursive: true });
    symlinkSync(await program(`pulumi-resource-${name}`), join(folder, `pulumi-resource-${name}`));
  }
  return home;
}
