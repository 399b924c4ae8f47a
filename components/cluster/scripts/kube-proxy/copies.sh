# shellcheck shell=bash disable=SC2154 # stock.sh sets the stock_ variables.
# Our copies of kubeadm's DaemonSet, each with a ConfigMap of its own.
source scripts/kube-proxy/routing.sh

our_daemonsets() { system get daemonsets --selector=$PIN --output='jsonpath={.items[*].metadata.name}'; }

mode_of() { if [[ $1 == "$STOCK" ]]; then mode_in "$stock_settings"; else cut -d - -f 3 <<<"$1"; fi; }

# Prints the name of the copy that has these settings. Another image or configuration has another name,
# so that a node which fails on it has the earlier one to go back to.
name_for() {
  local content
  content=$(
    patched config.yaml "$1" yaml
    patched stock.json '{"spec": {"template": {"spec": {"affinity": null}}}}' 'jsonpath={.spec.template}'
    system get configmap $STOCK --output='jsonpath={.data.kubeconfig\.conf}'
  )
  printf 'kube-proxy-%s-%s' "$(mode_in "$1")" "$(digest <<<"$content")"
}

# Usage: create_copy NAME SETTINGS
# The scheduler holds its anti-affinity against kubeadm's pods too, and counts a pod that is terminating.
create_copy() {
  local name=$1 config metadata
  config=$(patched config.yaml "$2" yaml)
  metadata="{\"op\": \"replace\", \"path\": \"/metadata\", \"value\": {\"name\": \"$name\", \"labels\": {\"$PIN\": \"$name\"}}}"
  system get configmap $STOCK --output=json >configmap.json
  kubectl patch --local --filename=configmap.json --type=json --output=json \
    --patch="[$metadata, {\"op\": \"add\", \"path\": \"/data/config.conf\", \"value\": $(json_string "$config")}]" |
    system apply --server-side --force-conflicts --filename=- >/dev/null

  kubectl patch --local --filename=stock.json --type=json --output=json --patch="[$metadata,
    {\"op\": \"remove\", \"path\": \"/status\"},
    {\"op\": \"add\", \"path\": \"/spec/updateStrategy\", \"value\": {\"type\": \"OnDelete\"}},
    {\"op\": \"add\", \"path\": \"/spec/template/spec/affinity\", \"value\": {
      \"nodeAffinity\": $(node_affinity "$(terms_with "$(pinned_to "$name")")"),
      \"podAntiAffinity\": {\"requiredDuringSchedulingIgnoredDuringExecution\": [
        {\"topologyKey\": \"kubernetes.io/hostname\", \"labelSelector\": {\"matchLabels\": {\"k8s-app\": \"kube-proxy\"}}}]}}}]" |
    kubectl patch --local --filename=- --output=json --patch="{\"spec\": {
      \"selector\": {\"matchLabels\": {\"$PIN\": \"$name\"}},
      \"template\": {
        \"metadata\": {\"labels\": {\"$PIN\": \"$name\", \"k8s-app\": \"kube-proxy\"}},
        \"spec\": {\"volumes\": [{\"name\": \"$stock_volume\", \"configMap\": {\"name\": \"$name\"}}]}}}}" |
    system create --filename=- >/dev/null
}
