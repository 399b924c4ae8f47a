import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../../../tools/checkout";
import { toolchain } from "../../../tools/toolchain";
import { startControlPlane, type ControlPlane } from "./control-plane";
import { otherPrograms, pulumiPrograms } from "./programs";

declare global {
  var sharedControlPlane: ControlPlane | undefined;
}

export default async function setUp(): Promise<void> {
  await compile();
  await toolchain([...pulumiPrograms, ...otherPrograms]);
  globalThis.sharedControlPlane = await startControlPlane();

  // Inside the control plane's folder, which goes however the run ends.
  const scratch = join(globalThis.sharedControlPlane.folder, "scratch");
  mkdirSync(scratch);
  process.env.E2E_CLUSTER = globalThis.sharedControlPlane.folder;
  process.env.E2E_SCRATCH = realpathSync(scratch);
}
