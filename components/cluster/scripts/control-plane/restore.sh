#!/usr/bin/env bash
# Usage: restore.sh prepare | start
# Takes the cluster back to the snapshot in this folder. Run `prepare` on every control-plane host, then `start` on each.
cd "$(dirname "$0")" || exit
source scripts/control-plane/etcd.sh
source scripts/control-plane/manifest.sh

STOPPED=/etc/kubernetes/manifests-stopped-for-restore
PODS=(kube-controller-manager kube-scheduler kube-apiserver etcd)

# Usage: move_manifests FROM TO
move_manifests() {
  local pod
  mkdir -p "$2"
  for pod in "${PODS[@]}"; do
    if [[ -f $1/$pod.yaml ]]; then mv "$1/$pod.yaml" "$2"; fi
  done
}

manifest_of() { if [[ -f $STOPPED/$1.yaml ]]; then echo "$STOPPED/$1.yaml"; else echo "${MANIFEST%/*}/$1.yaml"; fi; }

etcd_has_stopped() { ! etcd_process >/dev/null; }

# Prints the file with the keys of the snapshot's day, or nothing if the API server has those already.
keys_to_restore() {
  local digest
  digest=$(<encryption-digest)
  [[ $digest != "$(digest_of "$(encryption_file)")" ]] || return 0
  [[ $(encryption_file) ]] || fail "The snapshot is encrypted, but this host's API server has no --encryption-provider-config. Add it first."
  if [[ -z $digest ]]; then
    echo '{"apiVersion":"apiserver.config.k8s.io/v1","kind":"EncryptionConfiguration","resources":[{"resources":["secrets"],"providers":[{"identity":{}}]}]}' >unencrypted.json
    echo unencrypted.json
  elif [[ $(digest_of "$HISTORY/$digest.yaml") == "$digest" ]]; then
    echo "$HISTORY/$digest.yaml"
  else
    fail "The snapshot needs the keys in $HISTORY/$digest.yaml. Copy that file here from the host that took it."
  fi
}

prepare() {
  sha256sum --check --quiet SHA256SUMS || fail "The snapshot is damaged. Nothing was changed."
  read_manifest "$(manifest_of kube-apiserver)" || fail "This is not a kubeadm control-plane host."
  local keys data aside
  keys=$(keys_to_restore)

  ETCD_MANIFEST=$(manifest_of etcd)
  if [[ -f $ETCD_MANIFEST ]]; then
    data=$(etcd_flag data-dir)
    rm -rf "$data/restored"
    # With a later revision than any seen, and none to watch from, every client reads the cluster afresh.
    ./etcdutl snapshot restore snapshot.db --data-dir="$data/restored" --bump-revision=1000000000 --mark-compacted \
      --name="$(etcd_flag name)" --initial-advertise-peer-urls="$(etcd_flag initial-advertise-peer-urls)" \
      --initial-cluster="$(<members)" --initial-cluster-token="$(digest_of snapshot.db)" &>restore.log ||
      fail "The snapshot does not restore on this host. Nothing was changed:"$'\n'"$(tail -n 3 restore.log)"
  fi

  say "Stopping this host's control plane."
  move_manifests "${MANIFEST%/*}" "$STOPPED"
  if [[ ${data:-} ]]; then
    ETCD_MANIFEST=$STOPPED/etcd.yaml
    # An etcd that keeps crashing may be between two starts.
    sleep 5
    wait_until 300 etcd_has_stopped || fail "etcd has not stopped. Is the kubelet running? Stop etcd, and run this again."
    aside=$data/before-restore-$(date --utc +%Y%m%dT%H%M%SZ)
    if [[ -d $data/member ]]; then mv "$data/member" "$aside" && say "etcd's present data is kept in $aside."; fi
    mv "$data/restored/member" "$data/member"
    rmdir "$data/restored"
  fi
  if [[ $keys ]]; then
    archive_keys "$(encryption_file)"
    put_file "$keys" "$(encryption_file)"
    say "The API server has the keys of the snapshot's day. The present ones are kept in $HISTORY."
  fi
  say "When every control-plane host has come this far, run this on each: $PWD/restore.sh start"
}

start() {
  [[ -d $STOPPED ]] || fail "Run \`restore.sh prepare\` first."
  move_manifests "$STOPPED" "${MANIFEST%/*}"
  rmdir "$STOPPED"
  say "The control plane is starting. Once it is up, change ControlPlaneBaseline's revision and run pulumi up."
}

case ${1:-} in
  prepare) prepare ;;
  start) start ;;
  *) fail "Usage: restore.sh prepare (on every control-plane host), then restore.sh start (on each)" ;;
esac
