#!/usr/bin/env bash
# Comes before each upgrade: takes a snapshot of etcd, proves that it restores, and prints its path.
source scripts/control-plane/change.sh
source scripts/control-plane/snapshot-checks.sh

oldest_running_version() {
  local endpoint
  for endpoint in "${SERVERS[@]}"; do
    version_at "$endpoint"
    echo
  done | sort --version-sort | sed -n 1p
}

# Usage: quietly PURPOSE COMMAND...
quietly() { "${@:2}" &>log || fail "Could not $1, so the upgrade does not begin:"$'\n'"$(tail -n 3 log)"; }

begin_step
require_ready_servers
running=$(oldest_running_version)
is_older "$running" "$(value version)" || exit 0

read_kubeadm_config
refuse_if explain_dropped_settings
if has_value taken-elsewhere; then exit 0; fi
refuse_if explain_absent_etcd
refuse_if explain_unhealthy_etcd
refuse_if explain_lack_of_room 1
find_etcd_tools

draft=$SNAPSHOTS/.draft
trap 'rm -rf "$draft"' EXIT
rm -rf "$draft"
(umask 022 && mkdir -p "$(dirname "$SNAPSHOTS")")
mkdir -p "$draft"
quietly "take a snapshot of etcd" etcdctl snapshot save "$draft/snapshot.db"
quietly "verify the snapshot" "$ETCDUTL" snapshot status "$draft/snapshot.db"
quietly "restore the snapshot on trial" "$ETCDUTL" snapshot restore "$draft/snapshot.db" --data-dir="$draft/trial"
rm -rf "$draft/trial"

# A restore needs all this, at a time when the cluster may be unable to give it. Keys stay out of the folder.
etcdctl member list | awk -F ', ' '{ print $3 "=" $4 }' | paste -s -d , >"$draft/members"
digest_of "$(encryption_file)" >"$draft/encryption-digest"
archive_keys "$(encryption_file)"
install -m 700 "$ETCDUTL" "$draft/etcdutl"
install -m 700 scripts/control-plane/restore.sh "$draft"
cp -r scripts "$draft"
(cd "$draft" && sha256sum snapshot.db members encryption-digest etcdutl >SHA256SUMS && sync ./*)

folder=$SNAPSHOTS/$(date --utc +%Y%m%dT%H%M%SZ)-v$running
mv --no-target-directory "$draft" "$folder"
say "Took a snapshot of etcd: $folder/snapshot.db. Copy its folder off this host."
echo "$folder/snapshot.db"
