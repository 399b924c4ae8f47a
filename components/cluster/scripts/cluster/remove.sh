# shellcheck shell=bash
# Takes one node out of the cluster, whether its host is alive or not.
source scripts/cluster/node.sh

# Nothing has been heard from its kubelet for most of a minute.
is_silent() { [[ $node_ready == Unknown || ! $node_exists ]]; }

is_drained_or_silent() {
  local bare=() seconds
  seconds=$(value drain-timeout)
  read_node "$1"
  if is_silent; then return; fi
  if has_value evict-bare-pods; then bare=(--force); fi
  # In short spells, to notice a host that dies meanwhile: its pods would never end.
  kubectl drain "$1" --ignore-daemonsets --delete-emptydir-data "${bare[@]}" --timeout=$((seconds < 20 ? seconds : 20))s \
    >drain.log 2>&1 && return
  ! grep --quiet 'declare no controller' drain.log || give_up "$1" "Delete those pods, or set drain.evictBarePods."
  return 1
}

give_up() {
  # kubectl repeats itself, and ends with the timeout and not its cause.
  awk '!/global timeout|^evicting|cordoned$|^There are pending|^ / && !seen[$0]++' drain.log >&2
  [[ $was_cordoned ]] || kubectl uncordon "$1" >/dev/null
  fail "$1 could not be drained, and stays in the cluster. $2"
}

has_no_volumes() {
  read_node "$1"
  [[ ! $node_volumes ]] || is_silent
}

is_reset() {
  read_node "$1"
  [[ $node_reset == "done" ]]
}

reset_through_its_node() {
  kubectl annotate node "$1" --overwrite plimsoll/reset=requested >/dev/null
  if wait_until "$(value timeout)" is_reset "$1" || is_silent; then return; fi
  # If the host is put back in the pool, a request that still stood would reset it then.
  kubectl annotate node "$1" plimsoll/reset- >/dev/null
  fail "$1 is drained and cordoned, but did not reset itself. Run \`plimsoll-node reset\` on it, and then \`pulumi up\` again."
}

remove_node() {
  local was_cordoned
  say "Removing $1."
  was_cordoned=$(kubectl get node "$1" --output=jsonpath='{.spec.unschedulable}')
  wait_until "$(value drain-timeout)" is_drained_or_silent "$1" ||
    give_up "$1" "Give its pods room elsewhere or loosen their PodDisruptionBudget, or raise drain.timeoutSeconds."
  wait_until "$(value drain-timeout)" has_no_volumes "$1" || fail "$1 is drained, but still has volumes attached: $node_volumes."
  if [[ $node_reset != "done" ]] && ! is_silent; then reset_through_its_node "$1"; fi
  if [[ $node_reset != "done" ]]; then
    say "$1 does not answer, so it was not reset. If it ever starts again, run \`plimsoll-node reset\` on it, or it rejoins."
  fi
  kubectl delete node "$1" --ignore-not-found >/dev/null
}
