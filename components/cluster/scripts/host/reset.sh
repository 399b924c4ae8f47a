# shellcheck shell=bash
# A pool asks for a reset through the Node and not over SSH, because a delete over SSH blocks forever on a dead host.

await_removal() {
  as_node --request-timeout=0 wait "node/$(node_name)" --timeout=-1s \
    --for='jsonpath={.metadata.annotations.plimsoll/reset}=requested' >/dev/null
  # The scripts may have been replaced while it waited.
  exec plimsoll-node reset
}

clear_proxy_rules() {
  local family
  for family in ip ip6; do nft delete table "$family" kube-proxy 2>/dev/null || true; done
  ip link delete kube-ipvs0 2>/dev/null || true
}

reset_node() {
  local name
  ! is_control_plane || fail "This host runs the control plane, so Plimsoll does not reset it."
  is_joined || fail "This host is not a node."
  name=$(node_name)
  # The reset deletes the credentials, and they are needed once more to say that it is done.
  parting=$(mktemp --tmpdir=/run)
  trap 'rm -f "$parting"' EXIT
  as_node config view --flatten >"$parting"

  quietly kubeadm reset --force --cri-socket="$CRI_SOCKET"
  clear_proxy_rules
  rm -f "$STATE/cordoned"
  say "$name is reset. Its packages and settings stay, and a reboot clears what is left of its pods' network."
  KUBELET_KUBECONFIG=$parting as_node annotate node "$name" --overwrite plimsoll/reset=done >/dev/null 2>&1 || true
}
