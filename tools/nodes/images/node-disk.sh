#!/usr/bin/env bash
# Usage: node-disk.sh ROOT_TAR IMAGES_TAR REPOSITORY PROGRAM...
# Makes disk.raw and kernel for a node that has the programs and the container images.
set -euo pipefail
root_tar=$1 images_tar=$2 repository=$3
shift 3

# On the host this takes seconds. Under emulation it would take minutes at every boot.
import_images() {
  local ctr=(root/usr/local/bin/ctr --address /run/import.sock --namespace k8s.io)
  mount --types tmpfs tmpfs /run
  cat >/run/import.toml <<'TOML'
version = 3
imports = []
disabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt", "io.containerd.nri.v1.nri"]
TOML
  root/usr/local/bin/containerd --config /run/import.toml --log-level error \
    --address /run/import.sock --root "$PWD/root/var/lib/containerd" &
  timeout 60 sh -c 'until [ -S /run/import.sock ]; do sleep 0.2; done'
  "${ctr[@]}" images import --local --base-name "$repository" "$images_tar"
  kill $!
  wait $!
}

umask 022
mkdir root
tar --extract --numeric-owner --file="$root_tar" --directory=root
cp --recursive --no-preserve=mode "$(dirname "$0")/node-files/." root/
install --target-directory=root/usr/local/bin "$@"
import_images

# Each guest gets its own.
rm -f root/etc/hostname root/etc/ssh/ssh_host_*
: >root/etc/resolv.conf
mkdir -p root/root/.ssh root/etc/cni/net.d root/etc/kubernetes/network-policies

systemctl_in_root() { chroot root systemctl --quiet "$@"; }
systemctl_in_root enable systemd-networkd containerd kubelet kube-proxy kube-network-policies

# Under emulation every program that a boot starts costs seconds, and a node needs none of these.
systemctl_in_root mask {apt-daily,apt-daily-upgrade,dpkg-db-backup,e2scrub_all,fstrim,systemd-tmpfiles-clean}.timer \
  getty.target e2scrub_reap ldconfig sshd-keygen modprobe@.service \
  systemd-{binfmt,firstboot,hwdb-update,journal-catalog-update,journal-flush,logind,networkd-wait-online,sysusers}
rm root/usr/lib/systemd/system-generators/* root/usr/lib/udev/rules.d/*

mv root/boot/vmlinuz-* kernel
rm root/boot/initrd.img-*
mke2fs -q -t ext4 -d root disk.raw 4G
rm -r root
