#!/usr/bin/env bash
# Usage: init.sh ROOT_TAR KUBECTL ADDRESS
# The first process of a host that is only an sshd, in mount, PID and UTS namespaces of its own. Its root is a Debian
# system in memory, with the folder ./files laid over it, so nothing that is written there reaches this machine.
set -euo pipefail
root_tar=$1 kubectl=$2 address=$3

umask 022
mkdir root
mount --types tmpfs --options mode=755 tmpfs root
tar --extract --numeric-owner --file="$root_tar" --directory=root \
  --exclude={./boot,./usr/lib/modules,./usr/lib/grub,'./etc/ssh/ssh_host_*','./etc/systemd/system/*'}
cp --recursive files/. root/
install "$kubectl" root/usr/bin/kubectl
install "$(dirname "$0")/systemctl.sh" root/usr/bin/systemctl
mkdir -p root/run/{sshd,systemd/system}

# Read-only, since much of it belongs to this machine.
mount --types proc --options ro proc root/proc
mount --types devpts --options newinstance devpts root/dev/pts
echo control-plane >/proc/sys/kernel/hostname

while sleep 10; do chroot root systemctl run-timers || true; done &
chroot root /usr/sbin/sshd -D -e -o "ListenAddress=$address" -o MaxStartups=100 -o UsePAM=no
