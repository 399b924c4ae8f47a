#!/usr/bin/env bash
# Usage: static-pod.sh PID_FILE [HOST_PATH MOUNT_PATH ro|rw]... -- COMMAND...
# Run in a new mount namespace of a sandbox. Like a container, the command sees the real programs and its volumes, no more.
set -euo pipefail
echo $$ >"$1"
shift

root=$(mktemp --directory /run/container.XXXXXX)
mount --bind "$root" "$root"
mkdir "$root"/{programs,proc,dev,tmp,old}
for folder in programs proc dev; do mount --rbind "/$folder" "$root/$folder"; done
while [[ $1 != -- ]]; do
  if [[ -f $1 ]]; then install -D /dev/null "$root$2"; else mkdir -p "$1" "$root$2"; fi
  mount --bind -o "$3" "$1" "$root$2"
  shift 3
done
cd "$root"
pivot_root . old
exec "/programs/$2" "${@:3}"
