import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { toolchain } from "../../../../tools/toolchain";
import { cluster, pulumiProject as e2eProject } from "../../../support";
import type { ProjectOptions } from "../../../support/project";
import { pulumiPrograms } from "../../../support/programs";
import { procFile } from "./machine";

export type Project = Awaited<ReturnType<typeof pulumiProject>>;

/** The e2e tests' project, with the command provider. Its Kubernetes objects go to the lab's cluster by default. */
export async function pulumiProject(options: ProjectOptions) {
  const bin = await toolchain([...pulumiPrograms, "pulumi-resource-command"]);
  const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter);
  const LAB_PROJECT = randomUUID();
  const project = await e2eProject({ cluster, ...options, env: { PATH, LAB_PROJECT, ...options.env } });

  return {
    ...project,
    /** Runs `up` until `moment` resolves, kills it and its plugins as a power cut would, and removes its lock. */
    async killedUp(moment: () => Promise<unknown>, ...flags: string[]): Promise<void> {
      const up = project.up(...flags);
      const tooSoon = up.then(({ output }) => {
        throw new Error(`pulumi up ended before it could be killed:\n${output}`);
      });
      try {
        await Promise.race([moment(), tooSoon]);
      } finally {
        killProcessesWith(`LAB_PROJECT=${LAB_PROJECT}`);
        await up.catch(() => undefined);
      }
      expect(await project.pulumi("cancel", "--yes")).toSucceed();
    },
  };
}

/** Pulumi gives each plugin a process group of its own, but they all inherit its environment. */
function killProcessesWith(variable: string): void {
  const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  const ours = pids.filter((pid) => procFile(pid, "environ").split("\0").includes(variable));
  // All stop first, so that none lives to record another's death.
  for (const signal of ["SIGSTOP", "SIGKILL"]) {
    for (const pid of ours) {
      try {
        process.kill(pid, signal);
      } catch (error) {
        if (error.code !== "ESRCH") throw error;
      }
    }
  }
}
