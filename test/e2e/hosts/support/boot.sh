#!/usr/bin/env bash
# Usage: boot.sh ROOT HOSTNAME [SOURCE TARGET]...
# Process 1 of a sandbox. Makes ROOT the root, with each SOURCE read-only at its TARGET, and lives until its input ends.
set -euo pipefail
root=$1

show() {
  if [[ -d $1 ]]; then mkdir -p "$root$2"; else install -D /dev/null "$root$2"; fi
  mount --bind "$1" "$root$2"
  mount -o remount,bind,ro "$root$2"
}

hostname "$2"
mount --bind "$root" "$root"
mkdir -p "$root"/{dev/shm,proc,.proc,run/lock,sys,tmp,root,boot,opt,var/{lib,log,tmp}}
ln -s /run "$root/var/run"
ln -s /proc/self/fd "$root/dev/fd"
for stream in stdin:0 stdout:1 stderr:2; do ln -s "fd/${stream#*:}" "$root/dev/${stream%:*}"; done
for device in null zero random urandom; do
  touch "$root/dev/$device"
  mount --bind "/dev/$device" "$root/dev/$device"
done

# The machine's programs are there to be read, but for the parts of /usr that a host's administrator changes.
mkdir -p "$root"/usr/{local/{bin,sbin},lib/systemd/system,share/keyrings} "$root/.usr"
mount --bind "$root/usr" "$root/.usr"
show /usr /usr
for own in local lib/systemd share/keyrings; do
  if [[ -d /usr/$own ]]; then mount --bind "$root/.usr/$own" "$root/usr/$own"; fi
done
for link in bin sbin lib lib64; do ln -s "usr/$link" "$root/$link"; done
for needed in /etc/{alternatives,ld.so.cache}; do show "$needed" "$needed"; done

# Read-only, because /proc/sys is this machine's.
mount -t proc -o ro proc "$root/proc"
while IFS= read -r file; do mount --bind "$root/.proc/$file" "$root/proc/$file"; done < <(find "$root/.proc" -type f -printf '%P\n')

shift 2
while (($#)); do
  show "$1" "$2"
  shift 2
done

# The machine's /proc gives this process's id as the test sees it.
read -r pid _ </proc/self/stat
cd "$root"
pivot_root . .usr
umount --lazy /.usr
echo "$pid"
cat >/dev/null
