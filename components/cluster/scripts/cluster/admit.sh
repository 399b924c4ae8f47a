#!/usr/bin/env bash
# Gives a Node its labels, taints and serving certificate, and prints the configuration that its kubelet runs with.
source scripts/cluster/node.sh
source scripts/cluster/token.sh

node=$(value node) token=$(value token)

is_alive() {
  read_node "$node"
  [[ $node_exists && $node_ready != Unknown ]]
}

await_node() {
  if is_alive; then return; fi
  if [[ $token ]]; then
    # The host found the token expired, and keeps asking.
    revoke_tokens
    mint_token "$token"
  fi
  wait_until "$(value timeout)" is_alive && return
  revoke_tokens
  fail "The kubelet of $node does not report. See \`journalctl -u kubelet -u plimsoll-join\` there, or change revision to start again."
}

# Usage: keys_to_drop labels|taints
# What the pool set earlier and sets no more. Others' labels and taints stay.
keys_to_drop() {
  local earlier
  earlier=$(recorded "$node" ".data.$1")
  comm -23 <(without_values <<<"$earlier") <(without_values <"values/$1")
}
without_values() { sed --regexp-extended -e 's/=[^:]*//' -e '/^$/d' | sort; }

set_labels() {
  local wanted dropped
  read_list labels wanted
  dropped=$(keys_to_drop labels)
  for key in $dropped; do wanted+=("$key-"); done
  kubectl label node "$node" --overwrite -- "${wanted[@]}" >/dev/null
}

set_taints() {
  local wanted dropped answer
  read_list taints wanted
  ((${#wanted[@]} == 0)) || kubectl taint node "$node" --overwrite -- "${wanted[@]}" >/dev/null
  dropped=$(keys_to_drop taints)
  for key in $dropped; do
    answer=$(kubectl taint node "$node" -- "$key-" 2>&1) || [[ $answer == *"not found"* ]] || fail "$answer"
  done
}

can_read_configz() {
  configz=$(kubectl get --raw="/api/v1/nodes/$node/proxy/configz" --request-timeout=30s 2>refusal) && return
  bash scripts/approver/approve.sh "$node" 2>>refusal >/dev/null
  return 1
}

await_node
revoke_tokens
set_labels
set_taints
apply_object values/record.json

wait_until "$(value timeout)" can_read_configz ||
  fail "$(<refusal)"$'\n'"The API server cannot reach the kubelet of $node. If a name was refused above, add it to the host's certificateNames."
# The kubelet's configuration on the first line, and kube-proxy's on the rest.
echo "${configz//$'\n'/}"
kubectl get configmap kube-proxy --namespace=kube-system --ignore-not-found --output=jsonpath='{.data.config\.conf}'
