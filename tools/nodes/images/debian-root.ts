import { buildOnce } from "./script";

export interface DebianRoot {
  readonly title: string;
  readonly suite: string;
  /** mmdebstrap's. `apt` is a working system; `extract` only unpacks the packages. */
  readonly variant: "apt" | "extract";
  readonly packages: readonly string[];
}

/** The path of a tar file with a Debian root file system. */
export function debianRoot({ title, suite, variant, packages }: DebianRoot): Promise<string> {
  return buildOnce({ title, script: "debian-root.sh", args: [suite, variant, ...packages], file: "root.tar" });
}
