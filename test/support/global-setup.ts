import { mkdirSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { compile } from "../../tools/checkout";
import { toolchain } from "../../tools/toolchain";
import { pythonWithAnsible } from "../../tools/toolchain/monitoring";
import { obtain } from "../../tools/toolchain/obtain";
import { startControlPlane, type ControlPlane } from "./control-plane";
import { otherPrograms, pulumiPrograms } from "./programs";

declare global {
  var sharedControlPlanes: ControlPlane[] | undefined;
}

export default async function setUp({ maxWorkers }: { maxWorkers: number }): Promise<void> {
  await compile();
  await toolchain([...pulumiPrograms, ...otherPrograms]);
  await obtain([pythonWithAnsible]);
  // One for each worker, so that a test never sees the objects or warnings of one that runs beside it.
  const planes: ControlPlane[] = (globalThis.sharedControlPlanes = []);
  while (planes.length < maxWorkers) planes.push(await startControlPlane());
  const folders = planes.map(({ folder }) => folder);

  // Inside a control plane's folder, which goes however the run ends.
  const scratch = join(folders[0], "scratch");
  mkdirSync(scratch);
  process.env.E2E_CLUSTER = folders.join(delimiter);
  process.env.E2E_SCRATCH = realpathSync(scratch);
}
