# shellcheck shell=bash
# What can stand in the way of a snapshot. Each function prints a line for each obstacle.
source scripts/control-plane/etcd.sh
source scripts/control-plane/kubeadm-config.sh

SNAPSHOTS=$(value snapshot-folder)

explain_unhealthy_etcd() {
  local answer
  if ! find_etcd_tools; then
    echo "etcd is not running on this host, or its image has no etcdctl. See its log under /var/log/pods."
  # An alarm, such as a full database, makes a member unhealthy too.
  elif ! answer=$(etcdctl endpoint health --cluster --command-timeout=30s 2>&1); then
    echo "etcd is not healthy. Repair it, or remove a member that is gone for good: $(grep -v '^{' <<<"$answer" | paste -s -d ' ')"
  fi
}

explain_absent_etcd() {
  local fix="Take a snapshot yourself before each upgrade, and set etcdSnapshots.takenElsewhere."
  if [[ $HAS_EXTERNAL_ETCD ]]; then
    echo "The cluster's etcd is external, so no snapshot can be taken from here. $fix"
  elif [[ ! -f $ETCD_MANIFEST ]]; then
    echo "Snapshots are taken on this host, but it has no $ETCD_MANIFEST. $fix"
  fi
}

# Usage: explain_lack_of_room SNAPSHOTS_TO_COME
# Each has a copy of etcdutl beside it, and one more database is room for the trial restore.
explain_lack_of_room() {
  local database folder=$SNAPSHOTS needed free
  database=$(stat --format=%s "$(etcd_database)" 2>/dev/null) || return 0
  needed=$((($1 + 1) * (database / 1048576 + 64)))
  until [[ -d $folder ]]; do folder=$(dirname "$folder"); done
  free=$(df --block-size=1M --output=avail "$folder" | tail -n 1)
  ((free >= needed)) ||
    echo "Snapshots need $needed MiB in $SNAPSHOTS, where ${free// /} MiB are free. Make room, or set etcdSnapshots.folder."
}
