#!/usr/bin/env bash
# Usage: roster.sh create|update|delete
# Removes the nodes that are recorded as this pool's and that it no longer lists. It runs after every listed host has been
# recorded, so a host or a pool with a new name has by then taken its nodes over, and they are not touched.
source scripts/cluster/remove.sh

roster=(configmap "plimsoll-pool-$(value pool-id)" --namespace=kube-system)

# Prints "NODE MACHINE" for each.
leaving_nodes() {
  local records node machine
  records=$(kubectl get configmaps --namespace=kube-system --selector="plimsoll/pool-id=$(value pool-id)" \
    --output=jsonpath='{range .items[?(@.data.node)]}{.data.node} {.data.machine}{"\n"}{end}')
  while read -r node machine; do
    if [[ $node ]] && ! contains "$node" "$@"; then echo "$node $machine"; fi
  done <<<"$records"
}

# The record stays, as no pool's, so that the node's certificate is still renewed.
release() {
  say "$1 stays in the cluster, and is no longer managed."
  if [[ $node_exists ]]; then kubectl label node "$1" plimsoll/pool- >/dev/null; fi
  kubectl label configmap "plimsoll-node-$1" --namespace=kube-system --overwrite plimsoll/pool- plimsoll/pool-id=released >/dev/null
}

keep_only() {
  local found leaving entry node
  found=$(leaving_nodes "$@")
  [[ $found ]] || return 0
  mapfile -t leaving <<<"$found"
  if ! has_value keep-removed-nodes && ((${#leaving[@]} > $(value max-removals))); then
    fail "This would drain and reset ${#leaving[@]} nodes (${leaving[*]% *}), and maxRemovals is $(value max-removals)." \
      "None was touched. If you mean it, raise maxRemovals; to delete the whole pool, run \`pulumi up\` with that first."
  fi
  for entry in "${leaving[@]}"; do
    node=${entry% *}
    read_node "$node"
    if has_value keep-removed-nodes && [[ $node_exists ]]; then
      release "$node"
      continue
    fi
    # Another machine may have joined under that name since.
    if [[ $node_exists && $node_machine == "${entry#* }" ]]; then remove_node "$node"; fi
    kubectl delete configmap "plimsoll-node-$node" --namespace=kube-system >/dev/null
  done
}

if [[ $1 == delete ]]; then
  # When Pulumi replaces this resource it creates the new one first, and the pool is not going anywhere.
  if [[ $(kubectl get "${roster[@]}" --ignore-not-found --output=jsonpath='{.metadata.annotations.plimsoll/replaced}') ]]; then
    say "This step has been replaced by a newer one, so it removes no node."
    kubectl annotate "${roster[@]}" plimsoll/replaced- >/dev/null
    exit
  fi
  keep_only
  kubectl delete "${roster[@]}" --ignore-not-found >/dev/null
else
  mapfile -t nodes <values/nodes
  earlier=$(kubectl get "${roster[@]}" --ignore-not-found --output=name)
  keep_only "${nodes[@]}"
  apply_object values/roster.json
  if [[ $1 == create && $earlier ]]; then kubectl annotate "${roster[@]}" --overwrite plimsoll/replaced=true >/dev/null; fi
fi
