import { HOST_ADDRESS } from "../../../../tools/nodes/network";
import { lab, startGuest, type LabGuest } from "../support";
import { on } from "./observe";

/** A setting of the administrator's own, which adoption must keep. */
export const OWN_CONTAINERD_SETTING = "max_container_log_line_size = 20000";

const REPOSITORY = `http://${HOST_ADDRESS}/kubernetes/v${lab.versions.previous.replace(/\.\d+$/, "")}/deb`;

const SET_UP = `set -eu
cat >/usr/local/share/ca-certificates/company.crt
update-ca-certificates
swapoff --all
modprobe br_netfilter
sysctl net.ipv4.ip_forward=1
curl --fail --silent --output /etc/apt/keyrings/kubernetes.asc ${REPOSITORY}/Release.key
echo 'deb [signed-by=/etc/apt/keyrings/kubernetes.asc] ${REPOSITORY}/ /' >/etc/apt/sources.list.d/kubernetes.list
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends containerd kubelet kubeadm cri-tools
printf '%s\\n' 'version = 2' '[plugins."io.containerd.grpc.v1.cri"]' 'sandbox_image = "${lab.images.pause}"' \\
  '${OWN_CONTAINERD_SETTING}' >/etc/containerd/config.toml
systemctl restart containerd
echo KUBELET_EXTRA_ARGS=--cgroup-driver=cgroupfs >/etc/default/kubelet`;

/** A worker as older guides make one: Debian's own containerd 1.6, the cgroupfs driver, and settings that a reboot loses. */
export async function joinByHand(name: string, controlPlane: LabGuest): Promise<LabGuest> {
  const guest = await startGuest(name, { cgroup: "v2" });
  await on(guest, SET_UP, lab.companyCa);
  const join = await on(controlPlane, "kubeadm token create --ttl=15m --print-join-command");
  await on(guest, "bash", `${join} --ignore-preflight-errors=SystemVerification`);
  return guest;
}
