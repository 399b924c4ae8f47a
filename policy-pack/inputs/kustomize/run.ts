import { runProgram, type ProgramResult } from "../../../lib/util/run-program";
import type { Subject } from "../../engine/subject";
import { rendererEnvironment, withRenderSlot } from "../renderer-process";

export interface Build {
  /** A real path. */
  readonly folder: string;
  readonly flags: readonly string[];
  readonly isOnline?: boolean;
  /** For a build that runs Helm, which must not find the repository's files by a relative path. */
  readonly helmFolder?: string;
}

export type BuildResult = ProgramResult & {
  readonly notInspected?: readonly Subject[];
  /** The flags with which a user can repeat the build, if any can. */
  readonly flags?: readonly string[];
};

export function runKustomize({ folder, flags, isOnline, helmFolder }: Build): Promise<ProgramResult> {
  const env = rendererEnvironment({ isOnline });
  const options = helmFolder === undefined ? { env } : { env: { ...env, HELM_PLUGINS: helmFolder }, cwd: helmFolder };
  return withRenderSlot(async () => {
    const result = await runProgram("kustomize", ["build", ...flags, "--", folder], options);
    return result.status === "missing" ? runProgram("kubectl", ["kustomize", ...flags, "--", folder], options) : result;
  });
}
