import { HOST_ADDRESS } from "../../../../tools/nodes/network";
import type { ControlPlaneOptions } from "../../../support/control-plane/options";
import { API_PORT, type Pki } from "./pki";

/** For a control plane that guests can reach, and that can reach their kubelets. */
export function controlPlaneOptions(pki: Pki, more: ControlPlaneOptions): ControlPlaneOptions {
  return {
    realNodes: { apiPort: API_PORT, certificate: pki.path("apiserver-chain.crt"), key: pki.path("apiserver.key") },
    apiServerFlags: [
      "--bind-address=0.0.0.0",
      `--advertise-address=${HOST_ADDRESS}`,
      "--endpoint-reconciler-type=lease",
      "--enable-admission-plugins=NodeRestriction",
      `--client-ca-file=${pki.path("ca.crt")}`,
      `--kubelet-client-certificate=${pki.path("apiserver-kubelet-client.crt")}`,
      `--kubelet-client-key=${pki.path("apiserver-kubelet-client.key")}`,
      "--kubelet-preferred-address-types=InternalIP",
      ...(more.apiServerFlags ?? []),
    ],
    controllerManagerFlags: [`--root-ca-file=${pki.path("ca.crt")}`, ...(more.controllerManagerFlags ?? [])],
  };
}
