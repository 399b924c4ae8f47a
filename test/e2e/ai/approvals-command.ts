import { join } from "node:path";
import { cluster, plimsollCommand, run } from "../../support";
import { files } from "../../support/control-plane/options";

export const officerKubeconfig = join(cluster.folder, files.officerKubeconfig);

/** `plimsoll approvals`, by default as a person in the group "risk-officers". */
export function approvals(args: string[], kubeconfig = officerKubeconfig) {
  return run(process.execPath, [plimsollCommand, "approvals", ...args, `--kubeconfig=${kubeconfig}`]);
}
