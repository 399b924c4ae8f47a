import { existsSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../../../tools/run";
import { cluster } from "../../../support";
import { Cluster } from "../../../support/cluster";
import { ADMIN_KUBECONFIG } from "./control-plane";
import { CONTROL_PLANE_HOST } from "./control-plane-host";
import { discardGuests, LabGuest } from "./guests";
import { KUBEADM_GUEST, KUBEADM_PATCHES } from "./kubeadm-cluster";
import { currentLab } from "./lab";

export * from "../../../support";
export { eventually } from "../../nodes/support/eventually";
export { guests, LabGuest, startGuest } from "./guests";
export { startKubeadmCluster } from "./kubeadm-cluster";
export { pulumiProject, type Project } from "./project";

export const lab = currentLab();

// On a kept lab the guests stay, for a later run to take up.
afterAll(async () => {
  if (!existsSync(join(lab.folder, "enter"))) await discardGuests();
});

export const controlPlaneHost = {
  facts: lab.controlPlaneHost,
  /** Runs a line of shell as root. A failure does not throw: look at the exit code. */
  ssh: (commandLine: string, input?: string) =>
    run("ssh", ["-F", join(lab.folder, CONTROL_PLANE_HOST, "ssh_config"), CONTROL_PLANE_HOST, commandLine], { input }),
};

const kubeadmGuest = new LabGuest(KUBEADM_GUEST);

/** What `startKubeadmCluster` starts. */
export const kubeadmCluster = {
  guest: kubeadmGuest,
  api: new Cluster(kubeadmGuest.folder),
  patchesFolder: KUBEADM_PATCHES,
};

/** Like `cluster.kubectl`, but past the proxy that records warnings, which does not pass `exec`'s streams on. */
export function kubectl(...args: string[]) {
  return cluster.kubectl([`--kubeconfig=${join(lab.folder, ADMIN_KUBECONFIG)}`, ...args]);
}
