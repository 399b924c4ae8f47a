import { sysctlList } from "../../../../components/cluster/host-settings/kernel";
import { Sandbox } from "../support";
import { mustRun } from "../support/kubeadm-cluster";
import { unameWith } from "../support/plain-host";
import { curl, scriptText } from "./packages";

export const BOOT_ARGUMENTS = "quiet systemd.unified_cgroup_hierarchy=0 selinux=1\n";

const versionOf = (name: string) =>
  `$(rpm --query --queryformat='%{VERSION}-%{RELEASE}' ${name} | cut --delimiter=- --fields=1)`;
const doingNothing = "setenforce swapoff swapon augenrules journalctl sync timeout".split(" ");

const standIns = {
  ...Object.fromEntries(doingNothing.map((name) => [name, ""])),
  curl,
  systemctl: scriptText("systemctl"),
  uname: unameWith("5.14.0-570.el9.x86_64"),
  // It is the first thing that a step runs, so it can play a connection that waits for sshd.
  sudo: 'until [[ -e /run/units/sshd.service ]]; do /bin/sleep 0.1; done; shift; exec "$@"',
  sleep: "if (($1 > 2)); then exec /bin/sleep $1; else exec /bin/sleep 0.1; fi",
  getenforce: "echo Enforcing",
  modprobe: '[[ $1 == --dry-run ]] || mkdir -p "/sys/module/$1"',
  auditctl: "cat /etc/audit/rules.d/*",
  "update-ca-trust": "cat /etc/pki/ca-trust/source/anchors/* >/etc/pki/tls/certs/ca-bundle.crt; true",
  grubby: `sed --in-place --regexp-extended "s/ \${2#--remove-args=}(=\\S*)?//g; s/ selinux/\${3:+ \${3#--args=}}&/" /boot/arguments`,
  crictl: "[[ $3 != info ]] || sed -n 's/^SystemdCgroup = //p' /etc/containerd/conf.d/*",
  containerd: `echo containerd containerd.io v${versionOf("containerd.io")}`,
  kubelet: `echo Kubernetes v${versionOf("kubelet")}`,
  kubeadm: `case $1 in
    config) echo registry.example.com/pause:3.10 ;;
    join) touch /etc/kubernetes/kubelet.conf /run/units/kubelet.service ;;
    upgrade) echo ${versionOf("kubeadm")} >/var/lib/kubelet/config.yaml ;;
  esac`,
  kubectl: `case $* in
    *"get lease"*) date +%N ;;
    *"get service"*) echo 127.0.0.1 443 ;;
    *bootID*) echo "$(</proc/sys/kernel/random/boot_id) v${versionOf("kubelet")} True: ready" ;;
    *"get node"*) echo Node ;;
  esac`,
};

/** Rocky Linux 9 on cgroup v1 with SELinux enforcing, as far as files and stand-in commands can play it. */
export async function startRhelHost(): Promise<Sandbox> {
  const sysctls = sysctlList({}).map((line) => [`/sysctls/${line.split(" ")[0].replaceAll(".", "/")}`, "7\n"]);
  const host = await Sandbox.start({
    name: "rocky",
    standIns,
    files: {
      ...Object.fromEntries(sysctls),
      "/sysctls/kernel/random/boot_id": "first",
      "/sysctls/kernel/random/uuid": "",
      "/proc/cmdline": BOOT_ARGUMENTS,
      "/proc/swaps": "Filename Type Size Used Priority\n",
      "/boot/arguments": BOOT_ARGUMENTS,
      "/etc/os-release": 'NAME="Rocky Linux"\nID="rocky"\nID_LIKE="rhel centos fedora"\nVERSION_ID="9.6"\n',
      "/etc/machine-id": "0123456789abcdef0123456789abcdef\n",
      "/etc/selinux/config": "SELINUX=enforcing\n",
      "/sys/fs/selinux/enforce": "1",
      "/etc/pki/tls/certs/ca-bundle.crt": "",
      "/etc/systemd/system/multi-user.target.wants/sshd.service": "",
      "/run/units/sshd.service": "",
    },
  });
  await mustRun(host, "mount --bind /sysctls /proc/sys && mkdir -p /sys/fs/cgroup /broken");
  return host;
}
