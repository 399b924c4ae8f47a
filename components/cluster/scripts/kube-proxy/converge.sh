# shellcheck shell=bash disable=SC2154 # The scripts of this folder share their variables.
# Takes the cluster from wherever it is, the middle of an earlier run included, to the plan.
source scripts/kube-proxy/warnings.sh
source scripts/kube-proxy/node.sh

# Usage: converge forward|back
converge() {
  preflight "$1"
  warn_of_changes
  local names
  names=$(our_daemonsets)
  read -ra copies <<<"$names"
  if [[ -n $copy || -n $names ]] || ((${#affected[@]})); then
    prepare
    if stock_must_change; then reconfigure_stock; fi
    move_nodes final_place
  fi
  finish
}

prepare() {
  local node
  system delete pods --selector=k8s-app=kube-proxy-check --timeout=60s >/dev/null || true
  # After `kubeadm upgrade`, its pods may have taken nodes of ours. Routing would move those all at once.
  for node in "${nodes[@]}"; do
    if [[ ${running[$node]} != "${routed[$node]}" && -z ${moved_from[$node]} ]]; then
      kubectl label node "$node" --overwrite "$PIN=${running[$node]}" >/dev/null
    fi
  done
  if [[ -n $copy ]] && ! contains "$copy" "${copies[@]}"; then
    create_copy "$copy" "$copy_settings"
    copies+=("$copy")
  fi
  route "${copies[@]}"
  read_probe_target
}

reconfigure_stock() {
  move_nodes place_off_stock
  record[earlier]=$original
  save_record
  configure_stock "$stock_wanted"
  say "kubeadm's kube-proxy is now set to $(mode_in "$stock_wanted") mode."
}

# Usage: move_nodes PLACE
# Looks again after each pass, for the nodes that joined during it.
move_nodes() {
  local node unfinished waiting at size
  size=$(value maxUnavailable)
  while :; do
    survey
    unfinished=() waiting=()
    for node in "${nodes[@]}"; do
      "$1" "$node"
      must_move "$node" || continue
      if [[ -n ${moved_from[$node]} ]]; then unfinished+=("$node"); else waiting+=("$node"); fi
    done
    waiting=("${unfinished[@]}" "${waiting[@]}")
    ((${#waiting[@]})) || return 0
    for ((at = 0; at < ${#waiting[@]}; at += size)); do move_batch "$1" "${waiting[@]:at:size}"; done
  done
}

move_batch() {
  local node job jobs=() failed=''
  for node in "${@:2}"; do
    "$1" "$node"
    move_node "$node" "$target" &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job" || failed=yes; done
  [[ -z $failed ]] || fail "No further node was moved. Remove the cause and run this again: it carries on from here."
}

# From here on, a node that joins gets its pool's DaemonSet by itself.
finish() {
  local kept=''
  record[default]='' record[label]='' record[pools]=${pools[*]}
  if ((${#pools[@]})); then kept=$copy record[default]=$copy record[label]=$(value poolLabel); fi
  [[ $stock_wanted != "$original" ]] || record[earlier]=''
  save_record
  if [[ -n $kept ]]; then route "$kept"; fi
  system delete daemonsets,configmaps --selector="$PIN${kept:+,$PIN!=$kept}" >/dev/null
  if [[ -z $kept ]]; then end_routing; fi
  kubectl label nodes --selector="$PIN=$STOCK" "$PIN-" >/dev/null
}
