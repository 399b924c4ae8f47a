#!/usr/bin/env bash
# Usage: host-disk.sh ROOT_TAR KEYS APT_SOURCE
# Makes disk.raw, and GRUB's core.img, for a plain host.
set -euo pipefail
root_tar=$1 keys=$2 apt_source=$3

install_grub() {
  mkdir -p root/boot/grub
  cp --recursive root/usr/lib/grub/i386-pc root/boot/grub/
  chroot root grub-mkimage --format=i386-pc --prefix='(hd0)/boot/grub' biosdisk ext2 normal linux >core.img
  # update-grub runs each of these, which takes seconds under emulation.
  find root/etc/grub.d -type f ! -name 00_header ! -name 10_linux -delete
  rm -f root/etc/default/grub
}

# It only loads the disk's driver and mounts the root.
make_initrd() {
  local version
  version=$(ls root/usr/lib/modules)
  chroot root mktirfs -o "/boot/initrd.img-$version" --auto-modules=no --microcode=no \
    --include-modules=virtio_pci,virtio_blk "$version"
}

add_swap() {
  # Linux refuses a swap file with holes, and mke2fs would make one of every block of zeros.
  head --bytes=16M /dev/urandom >root/swapfile
  chmod 600 root/swapfile
  chroot root mkswap --quiet /swapfile
}

umask 022
mkdir root
tar --extract --numeric-owner --file="$root_tar" --directory=root
cp --recursive --no-preserve=mode "$(dirname "$0")/host-files/." root/
install_grub
make_initrd
add_swap

chroot root useradd --create-home --shell /bin/bash ops
chroot root install --directory --owner=ops --group=ops --mode=700 /home/ops/.ssh
chmod 440 root/etc/sudoers.d/ops

gpg --homedir "$PWD" --dearmor <"$keys/public.asc" >root/usr/share/keyrings/lab-debian.gpg
echo "deb [signed-by=/usr/share/keyrings/lab-debian.gpg] $apt_source" >root/etc/apt/sources.list

# Each guest gets its own.
rm -f root/etc/{hostname,hosts,machine-id,ssh/ssh_host_*} root/var/lib/dbus/machine-id
: >root/etc/resolv.conf
mkdir -p root/root/.ssh root/etc/cni/net.d

# Under emulation every program that a boot or a login starts costs seconds, and no test needs these.
chroot root systemctl --quiet enable systemd-networkd
chroot root systemctl --quiet mask {apt-daily,apt-daily-upgrade,dpkg-db-backup,e2scrub_all,fstrim,systemd-tmpfiles-clean}.timer \
  getty.target e2scrub_reap ldconfig modprobe@.service \
  systemd-{binfmt,firstboot,hwdb-update,journal-catalog-update,networkd-wait-online,sysusers}
find root/usr/lib/systemd/system-generators root/usr/lib/udev/rules.d ! -type d ! -name systemd-fstab-generator -delete
sed --in-place '/pam_motd\|pam_mail/d' root/etc/pam.d/sshd
rm -f root/etc/apt/apt.conf.d/70debconf

mke2fs -q -t ext4 -d root disk.raw 10G
rm -r root
