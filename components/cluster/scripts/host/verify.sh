# shellcheck shell=bash
# Whether the node works.
source scripts/host/host.sh
source scripts/host/units.sh

wait_for_api_server() {
  wait_until "$(value timeout)" as_node get --raw=/version >/dev/null 2>&1 && return
  quietly as_node get --raw=/version
}

is_kubelet_healthy() { systemctl --quiet is-active kubelet; }
kubelet_restarts() { systemctl show --property=NRestarts --value kubelet; }
heartbeat() { as_node get lease "$(node_name)" --namespace=kube-node-lease --output=jsonpath='{.spec.renewTime}' 2>/dev/null; }

fail_if_kubelet_keeps_stopping() {
  (($(kubelet_restarts) < restarts + 2)) || fail_with_journal kubelet "The kubelet keeps stopping."
}

# A Node stays Ready for most of a minute after its kubelet has died, so the kubelet must first be heard from.
has_new_heartbeat() {
  local now
  fail_if_kubelet_keeps_stopping
  now=$(heartbeat) || return 1
  last_heartbeat=${last_heartbeat:-$now}
  [[ $now != "$last_heartbeat" ]]
}

is_ready_at() {
  local ready='.status.conditions[?(@.type=="Ready")]'
  fail_if_kubelet_keeps_stopping
  seen=$(as_node get node "$(node_name)" 2>&1 \
    --output=jsonpath="{.status.nodeInfo.bootID} {.status.nodeInfo.kubeletVersion} {$ready.status}: {$ready.message}")
  [[ $seen == "$(boot_id) v$1 True:"* ]]
}

# shellcheck disable=SC2016 # The inner shell expands them, so that they stay data.
accepts_connections() { timeout 5 bash -c ': <"/dev/tcp/$0/$1"' "$1" "$2" 2>/dev/null; }

# Usage: verify_service NAMESPACE/NAME
verify_service() {
  local found address port
  found=$(as_node get service "${1#*/}" --namespace="${1%/*}" \
    --output=jsonpath='{.spec.clusterIP} {.spec.ports[?(@.protocol=="TCP")].port}') || fail "Cannot read the Service $1."
  read -r address port _ <<<"$found"
  [[ $port && $address != None ]] || fail "The Service $1 has no cluster address with a TCP port. Name another in verifyServices."
  wait_until "$(value timeout)" accepts_connections "$address" "$port" ||
    fail "The Service $1 does not answer at $address:$port from $(node_name). Look at kube-proxy and the network plugin there."
}

wait_for_heartbeat() {
  local restarts last_heartbeat=''
  restarts=$(kubelet_restarts)
  wait_until "$(value timeout)" has_new_heartbeat ||
    fail_with_journal kubelet "The kubelet did not reach the API server within $(value timeout) s."
}

# Usage: verify_node VERSION
verify_node() {
  local restarts seen services service
  say "Waiting until the node is Ready and a Service answers."
  wait_for_heartbeat
  restarts=$(kubelet_restarts)
  wait_until "$(value timeout)" is_ready_at "$1" || fail "The node was not Ready at $1 within $(value timeout) s (${seen#* })."
  read_list services services
  for service in "${services[@]}"; do verify_service "$service"; done
}

verify_cgroups() { is_cgroup_v2 || fail "The host runs cgroup v1."; }
