# shellcheck shell=bash
# Bootstrap tokens, each for one join. Their secret half is never in a command line or a message.

TOKEN_MINUTES=15

new_token() {
  local random
  random=$(head --bytes=1024 /dev/urandom | tr --delete --complement a-z0-9)
  printf '%s.%s' "${random:0:6}" "${random:6:16}"
}

token_description() { printf '%s' "Plimsoll: for $(value node) to join"; }

# This node's, those of earlier runs too.
revoke_tokens() {
  local names
  names=$(kubectl get secrets --namespace=kube-system --field-selector=type=bootstrap.kubernetes.io/token \
    --output=jsonpath="{.items[?(@.data.description==\"$(token_description | base64 --wrap=0)\")].metadata.name}")
  [[ ! $names ]] || xargs kubectl delete secret --namespace=kube-system --ignore-not-found <<<"$names" >/dev/null
}

mint_token() {
  printf '%s\n' "token-id=${1%.*}" "token-secret=${1#*.}" usage-bootstrap-authentication=true \
    auth-extra-groups=system:bootstrappers:kubeadm:default-node-token "description=$(token_description)" \
    "expiration=$(date --utc --date="$TOKEN_MINUTES minutes" +%FT%TZ)" >token.env
  kubectl create secret generic "bootstrap-token-${1%.*}" --namespace=kube-system --type=bootstrap.kubernetes.io/token \
    --from-env-file=token.env >/dev/null
}
