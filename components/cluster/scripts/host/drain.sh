# shellcheck shell=bash
# Drains this node with its own credentials. `kubectl drain` will not do, since it reads DaemonSets and a node may not.
source scripts/host/verify.sh

# Kept apart from any one change, so that a later one frees a node that an earlier one had to leave cordoned.
CORDONED=$STATE/cordoned

is_cordoned_by_us() { [[ -e $CORDONED ]]; }

uncordon() {
  is_cordoned_by_us || return 0
  quietly as_node patch node "$(node_name)" --patch='{"spec":{"unschedulable":null}}'
  rm "$CORDONED"
  say "Uncordoned."
}

# Prints NAMESPACE|NAME|CONTROLLER|DELETED for each pod that has to leave.
pods_to_move() {
  local fields='{.metadata.namespace}|{.metadata.name}|{.metadata.ownerReferences[?(@.controller==true)].kind}|{.metadata.deletionTimestamp}'
  as_node get pods --all-namespaces --output=jsonpath="{range .items[*]}$fields{'\n'}{end}" \
    --field-selector="spec.nodeName=$(node_name),status.phase!=Succeeded,status.phase!=Failed" |
    awk -F'|' '$3 != "DaemonSet" && $3 != "Node"'
}

evict() {
  printf '{"apiVersion":"policy/v1","kind":"Eviction","metadata":{"namespace":"%s","name":"%s"}}' "$1" "$2" |
    as_node create --raw="/api/v1/namespaces/$1/pods/$2/eviction" --filename=- 2>&1
}

# Asks each pod to leave, and puts those that have not into `staying`.
is_drained() {
  local pods namespace name deleted answer
  staying=("The API server does not answer.")
  pods=$(pods_to_move) || return 1
  staying=()
  while IFS='|' read -r namespace name _ deleted; do
    [[ $name ]] || continue
    if [[ $deleted ]]; then
      # Only a working kubelet can end a pod, and this change may be what mends it.
      if is_kubelet_healthy; then staying+=("$namespace/$name: still stopping"); fi
    elif answer=$(evict "$namespace" "$name"); then
      staying+=("$namespace/$name: still stopping")
    else
      staying+=("$namespace/$name: ${answer#Error from server*: }")
    fi
  done <<<"$pods"
  ((${#staying[@]} == 0))
}

refuse_bare_pods() {
  local bare
  bare=$(pods_to_move | awk -F'|' '!$3 && !$4 { printf " %s/%s", $1, $2 }')
  [[ ! $bare ]] || fail "No controller would bring back these pods:$bare. Delete them, or set drain.evictBarePods."
}

drain() {
  local cordon staying
  cordon=$(as_node get node "$(node_name)" --ignore-not-found --output=jsonpath='{.kind} {.spec.unschedulable}')
  [[ $cordon ]] || return 0
  has_value evict-bare-pods || refuse_bare_pods
  say "Draining."
  # A node that somebody else has cordoned stays so.
  if [[ $cordon != *true ]]; then
    touch "$CORDONED"
    sync "$STATE"
    quietly as_node patch node "$(node_name)" --patch='{"spec":{"unschedulable":true}}'
  fi
  wait_until "$(value drain-timeout)" is_drained && return
  say "$(printf '  %s\n' "${staying[@]}")"
  fail "The drain did not end within $(value drain-timeout) s. Give those pods room elsewhere or loosen their" \
    "PodDisruptionBudget, or raise drain.timeoutSeconds."
}
