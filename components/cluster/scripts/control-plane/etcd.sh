# shellcheck shell=bash
# This host's member of a kubeadm cluster's own etcd.
source scripts/lib.sh

ETCD_MANIFEST=/etc/kubernetes/manifests/etcd.yaml

etcd_flag() { sed -n "s/^ *- --$1=//p" "$ETCD_MANIFEST" | tail -n 1; }

etcd_database() { printf '%s' "$(etcd_flag data-dir)/member/snap/db"; }

# Prints its folder under /proc. Any pod can call a process "etcd", but only the real one has the database open.
etcd_process() {
  local database name descriptor
  database=$(etcd_database)
  while read -r name; do
    for descriptor in "${name%/comm}"/fd/*; do
      if [[ $descriptor -ef $database ]]; then
        printf '%s' "${name%/comm}"
        return
      fi
    done
  done < <(grep --files-with-matches --no-messages --line-regexp etcd /proc/[0-9]*/comm)
  return 1
}

# Sets ETCDCTL and ETCDUTL to the programs in the running pod's image, which suit its version and need no libraries.
find_etcd_tools() {
  local process folder
  process=$(etcd_process) || return 1
  folder=$process/root$(dirname "$(readlink "$process/exe")")
  ETCDCTL=$folder/etcdctl ETCDUTL=$folder/etcdutl
  # In images of etcd 3.5 that have no etcdutl, etcdctl has its commands.
  [[ -x $ETCDUTL ]] || ETCDUTL=$ETCDCTL
  [[ -x $ETCDCTL ]]
}

etcdctl() {
  local authority
  authority=$(etcd_flag trusted-ca-file)
  "$ETCDCTL" --endpoints="$(etcd_flag listen-client-urls | cut -d , -f 1)" --cacert="$authority" --dial-timeout=30s \
    --cert="${authority%/*}/healthcheck-client.crt" --key="${authority%/*}/healthcheck-client.key" "$@"
}
