#!/usr/bin/env bash
# Makes way for a host that is not a node yet, and prints a token for it.
source scripts/cluster/node.sh
source scripts/cluster/token.sh

if has_value joined; then exit; fi
node=$(value node)

read_node "$node"
if [[ $node_exists && ($node_machine != "$(value machine)" || $node_reset) ]]; then
  if [[ ! $node_reset && ($node_ready == True || $(recorded "$node" '.metadata.labels.plimsoll/pool-id') != "$(value pool-id)") ]]; then
    fail "Another machine is the Node $node. Remove that one first, or give the host $(value host) a nodeName of its own."
  fi
  say "Deleting the Node $node, whose machine this host replaces."
  kubectl delete node "$node" >/dev/null
elif [[ $node_ready == True ]]; then
  # It has joined since it was inspected.
  exit
fi

# From here on the pool answers for the Node, even if this run ends before it has joined.
apply_object values/claim.json plimsoll-invite
revoke_tokens
token=$(new_token)
mint_token "$token"
echo "$token"
