# shellcheck shell=bash disable=SC2034
# Reads Nodes, and the records that pools keep of them where no node can write.
source scripts/cluster/admin.sh

# Usage: read_node NAME
# Sets node_exists, node_ready (True, False or Unknown), node_machine, node_reset and node_volumes.
read_node() {
  local fields='{.kind}|{.status.conditions[?(@.type=="Ready")].status}|{.status.nodeInfo.machineID}' found
  fields+='|{.metadata.annotations.plimsoll/reset}|{.status.volumesAttached[*].name}'
  found=$(kubectl get node "$1" --ignore-not-found --output=jsonpath="$fields") || fail "Cannot read the Node $1."
  IFS='|' read -r node_exists node_ready node_machine node_reset node_volumes <<<"$found"
}

# Usage: recorded NODE JSONPATH
recorded() { kubectl get configmap "plimsoll-node-$1" --namespace=kube-system --ignore-not-found --output=jsonpath="{$2}"; }

# Usage: apply_object FILE [FIELD_MANAGER]
apply_object() { kubectl apply --server-side --force-conflicts --field-manager="${2:-plimsoll}" --filename="$1" >/dev/null; }
