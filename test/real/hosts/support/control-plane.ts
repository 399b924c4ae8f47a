import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOST_ADDRESS } from "../../../../tools/nodes/network";
import { mustRun } from "../../../../tools/run";
import { versions } from "../../../../tools/toolchain/versions";
import { startControlPlane } from "../../../support/control-plane";
import { files } from "../../../support/control-plane/options";
import { controlPlaneOptions } from "../../nodes/support/control-plane";
import type { Supervision } from "../../nodes/support/namespaces";
import { API_PORT, makePki, type Pki } from "../../nodes/support/pki";
import { clusterConfiguration, configFile, KUBEADM_API, kubeProxyConfiguration } from "./kubeadm-config";

export const ENDPOINT = `${HOST_ADDRESS}:${API_PORT}`;
export const ADMIN_KUBECONFIG = "admin.conf";

const ADMINS = "kubeadm:cluster-admins";

/** Starts a control plane of plain processes that kubeadm takes for one of its own. */
export async function startKubeadmControlPlane(folder: string, bin: string, { own }: Supervision) {
  const pki = await makePki(join(bin, "kubeadm"), folder);
  const controlPlane = await startControlPlane(optionsFor(pki));
  own(controlPlane);

  await mustRun(join(bin, "kubectl"), [
    ...["create", "clusterrolebinding", ADMINS, "--clusterrole=cluster-admin", `--group=${ADMINS}`],
    ...[`--kubeconfig=${join(controlPlane.folder, files.directKubeconfig)}`, `--cache-dir=${folder}/cache`],
  ]);
  const adminKubeconfig = await pki.kubeconfig("kubernetes-admin", ADMINS);
  writeFileSync(join(folder, ADMIN_KUBECONFIG), adminKubeconfig);
  await runInitPhases(join(bin, "kubeadm"), folder);
  return { folder: controlPlane.folder, ca: pki.caCertificate, adminKubeconfig };
}

function optionsFor(pki: Pki) {
  return controlPlaneOptions(pki, {
    apiServerFlags: ["--enable-bootstrap-token-auth"],
    controllerManagerFlags: [
      "--controllers=*,bootstrapsigner,tokencleaner",
      `--cluster-signing-cert-file=${pki.path("ca.crt")}`,
      `--cluster-signing-key-file=${pki.path("ca.key")}`,
      // The default is 50 s, which an emulated kubelet on a busy host can miss.
      "--node-monitor-grace-period=80s",
    ],
  });
}

/** The phases that make API objects. None of them writes to this machine. */
async function runInitPhases(kubeadm: string, folder: string): Promise<void> {
  const init = {
    apiVersion: KUBEADM_API,
    kind: "InitConfiguration",
    localAPIEndpoint: { advertiseAddress: HOST_ADDRESS, bindPort: API_PORT },
    nodeRegistration: { name: "control-plane", criSocket: "unix:///run/containerd/containerd.sock" },
    // The phase always makes one. Soon no token is left that could hide a test's own.
    bootstrapTokens: [{ token: "labini.0000000000000000", ttl: "1s" }],
  };
  const config = join(folder, "cluster.yaml");
  writeFileSync(
    config,
    configFile(init, clusterConfiguration(versions.kubernetes, ENDPOINT), kubeProxyConfiguration("ipvs")),
  );
  const flags = [`--config=${config}`, `--kubeconfig=${join(folder, ADMIN_KUBECONFIG)}`];
  for (const phase of [["upload-config", "all"], ["bootstrap-token"], ["addon", "kube-proxy"]]) {
    await mustRun(kubeadm, ["init", "phase", ...phase, ...flags]);
  }
}
