import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { mustRun } from "../../../../tools/run";
import { Admin } from "../../../support/admin";
import { startControlPlane } from "../../../support/control-plane";
import { controlPlaneOptions } from "../../nodes/support/control-plane";
import type { Supervision } from "../../nodes/support/namespaces";
import { makePki } from "../../nodes/support/pki";
import { DNS_ADDRESS, NODE_ADDRESS, OUTSIDE_ADDRESS, PROGRAMS_FILE, type Programs } from "./lab";
import { runKubelet } from "./node/kubelet";

/** A real control plane, and one stand-in kubelet for all of its nodes. */
export async function boot(folder: string, programs: Programs, { own }: Supervision) {
  await mustRun("ip", ["link", "set", "lo", "up"]);
  for (const address of [NODE_ADDRESS, OUTSIDE_ADDRESS, DNS_ADDRESS])
    await mustRun("ip", ["address", "add", address, "dev", "lo"]);
  writeFileSync("/proc/sys/net/ipv4/ip_forward", "1");
  writeFileSync(join(folder, PROGRAMS_FILE), JSON.stringify(programs));

  const pki = await makePki(join(programs.bin, "kubeadm"), folder);
  const controlPlane = await startControlPlane(
    controlPlaneOptions(pki, { controllerManagerFlags: ["--node-monitor-grace-period=24h"] }),
  );
  own(controlPlane);
  const nodes = await runKubelet({ admin: new Admin(controlPlane.folder), folder, programs });
  return { controlPlane: controlPlane.folder, nodes };
}
