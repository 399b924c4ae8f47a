# shellcheck shell=bash disable=SC2034,SC2154 # The scripts of this folder share their variables.
# Where each node belongs. Changes nothing.
source scripts/kube-proxy/survey.sh

# Usage: plan forward|back
# Sets what kubeadm's ConfigMap is to hold, the copy that is needed if any, and the pools that stay on that copy.
plan() {
  original=${record[earlier]:-$stock_settings}
  stock_wanted=$original copy_settings=$stock_settings copy='' pools=()
  if [[ $1 == forward ]]; then
    copy_settings=$(for_nftables "$original")
    read_list pools pools
    ((${#pools[@]})) || stock_wanted=$copy_settings
    [[ $copy_settings != "$stock_wanted" ]] || pools=()
  fi
  if ((${#pools[@]})) || stock_must_change; then copy=$(name_for "$copy_settings"); fi
  direction=$1
  read_own_terms
  survey
}

stock_must_change() { [[ $stock_settings != "$stock_wanted" ]]; }

# Each of these two sets `target` for a node.
final_place() { if contains "${pool[$1]}" "${pools[@]}"; then target=$copy; else target=$STOCK; fi; }

# All of kubeadm's pods share one ConfigMap, so it changes only when none is left.
place_off_stock() {
  target=$copy
  if [[ $direction == back && ${running[$1]} != "$STOCK" ]]; then target=${running[$1]}; fi
}

# Usage: must_move NODE
# A node that came to a copy through its pool has no pin yet, and has never been checked.
must_move() {
  [[ ${running[$1]} != "$target" || -n ${moved_from[$1]} || ($target != "$STOCK" && ${pin[$1]} != "$target") ]]
}

# Sets `affected` to the nodes that this run will touch.
find_affected() {
  local node
  affected=()
  for node in "${nodes[@]}"; do
    final_place "$node"
    if stock_must_change || must_move "$node"; then affected+=("$node"); fi
  done
}

ends_on_nftables() { final_place "$1" && [[ $target != "$STOCK" || $stock_wanted == *'"mode":"nftables"'* ]]; }
