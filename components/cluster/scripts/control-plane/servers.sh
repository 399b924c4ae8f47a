# shellcheck shell=bash disable=SC2034
# What the running API servers say of themselves. Each is asked at its own address, never through a load balancer.
source scripts/control-plane/manifest.sh

unset HTTPS_PROXY https_proxy

TIMEOUT=$(value timeout)
# Earlier servers do not report the keys that they have loaded.
NEEDS_1_34="Managing encryption takes Kubernetes 1.34 or later: upgrade first, without the encryption argument."

api() { kubectl --server="https://$ENDPOINT" "$@"; }

# Usage: ask ENDPOINT PATH
ask() { kubectl --server="https://$1" --request-timeout=30s get --raw="$2"; }

is_ready() { ask "$1" /readyz &>/dev/null; }

# Prints "1.37.2".
version_at() {
  local answer
  answer=$(ask "$1" /version) || return 1
  [[ $answer =~ \"gitVersion\":\ *\"v([0-9.]+) ]] && printf '%s' "${BASH_REMATCH[1]}"
}

is_older() { [[ $1 != "$2" && $(printf '%s\n' "$1" "$2" | sort --version-sort | head -n 1) == "$1" ]]; }

# Usage: observe ENDPOINT
# Sets STARTED, which tells one process from the next, and LOADED, the digest of the EncryptionConfiguration in effect.
observe() {
  ask "$1" /metrics >metrics 2>/dev/null || return 1
  STARTED=$(awk '$1 == "process_start_time_seconds" { print $2 }' metrics)
  LOADED=$(sed -n 's/^apiserver_encryption_config_controller_last_config_info{.*[{,]hash="sha256:\([0-9a-f]*\)".*/\1/p' metrics)
  [[ $STARTED ]]
}

# After `observe`. A restart would otherwise lose whatever keys only the running server still has.
explain_unloaded_keys() {
  [[ $LOADED && $LOADED != "$(digest_of "$(encryption_file)")" ]] || return 0
  echo "The API server runs with an EncryptionConfiguration other than the file that $MANIFEST names." \
    "Put the earlier file back (if Plimsoll has seen it, it is $HISTORY/$LOADED.yaml), or restart the server if the edit is meant."
}

MIRROR_PODS=(get pods --namespace=kube-system '--selector=component=kube-apiserver,tier=control-plane')

# Sets SERVERS, the endpoint of each API server by its Node. A control-plane Node with no such pod has an empty one.
read_servers() {
  declare -gA SERVERS=()
  local nodes pods node endpoint
  nodes=$(api get nodes --selector=node-role.kubernetes.io/control-plane --output=jsonpath='{.items[*].metadata.name}') || return 1
  pods=$(api "${MIRROR_PODS[@]}" --output=jsonpath="{range .items[*]}{.spec.nodeName} {.metadata.annotations.${ENDPOINT_ANNOTATION//./\\.}}{'\\n'}{end}") || return 1
  for node in $nodes; do SERVERS[$node]=; done
  while read -r node endpoint; do
    if [[ $endpoint ]]; then SERVERS[$node]=$endpoint; fi
  done <<<"$pods"
}

all_servers_are_ready() {
  UNREADY="this host"
  read_servers 2>/dev/null && contains "$ENDPOINT" "${SERVERS[@]}" || return 1
  for UNREADY in "${!SERVERS[@]}"; do
    [[ ${SERVERS[$UNREADY]} ]] && is_ready "${SERVERS[$UNREADY]}" || return 1
  done
}

# It waits, because the mirror pod of a server that has just restarted comes back a little after it.
require_ready_servers() {
  wait_until "$TIMEOUT" all_servers_are_ready ||
    fail "The API server on $UNREADY is not ready, or has no mirror pod, or cannot be reached from this host. Repair it, or delete its Node if it is gone for good."
}
