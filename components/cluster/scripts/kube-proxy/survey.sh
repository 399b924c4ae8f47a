# shellcheck shell=bash disable=SC2034,SC2154 # The scripts of this folder share their variables.
# The nodes that kube-proxy serves, and the DaemonSet that each runs now.
source scripts/kube-proxy/copies.sh

# On a node that has been moved and not yet seen healthy: the DaemonSet that it goes back to.
MOVED_FROM=plimsoll/kube-proxy-moved-from

declare -A served=() running=() routed=() pin=() moved_from=() pool=() kernel=() is_ready=() host_name=()

survey() {
  local listing node daemonset state recorded_pool pools
  local -A bound=()
  # A pod that waits for the scheduler names its node in its affinity.
  listing=$(system get pods --selector=k8s-app=kube-proxy --output=go-template='{{range .items}}
    {{- range .spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms}}
      {{- range .matchFields}}{{index .values 0}}{{end}}{{end}}|{{range .metadata.ownerReferences}}{{.name}}{{end}}|
    {{- if and .spec.nodeName (not .metadata.deletionTimestamp)}}bound{{end}}{{"\n"}}{{end}}')
  while IFS='|' read -r node daemonset state; do
    [[ -n $node && $daemonset =~ ^kube-proxy(-[a-z]+-[0-9a-f]{10})?$ ]] || continue
    served[$node]=yes
    [[ -z $state ]] || bound[$node]=$daemonset
  done <<<"$listing"

  local label=${record[label]:-$PIN} chosen_by
  chosen_by=$(value poolLabel)
  listing=$(kubectl get nodes --output="jsonpath={range .items[*]}{.metadata.name}|{.metadata.labels.$PIN}|\
{.metadata.annotations.$MOVED_FROM}|{.metadata.labels.${chosen_by//./\\.}}|{.metadata.labels.${label//./\\.}}|\
{.metadata.labels.kubernetes\\.io/hostname}|{.status.conditions[?(@.type==\"Ready\")].status}|\
{.status.nodeInfo.kernelVersion}{\"\\n\"}{end}")
  read -ra pools <<<"${record[pools]}"
  nodes=()
  local fields
  while IFS='|' read -r node fields; do
    [[ -n $node ]] || continue
    IFS='|' read -r "pin[$node]" "moved_from[$node]" "pool[$node]" recorded_pool "host_name[$node]" \
      "is_ready[$node]" "kernel[$node]" <<<"$fields"
    [[ -n ${served[$node]:-}${pin[$node]} ]] || continue
    nodes+=("$node")
    daemonset=$STOCK
    if contains "$recorded_pool" "${pools[@]}"; then daemonset=${record[default]}; fi
    routed[$node]=${pin[$node]:-$daemonset}
    running[$node]=${bound[$node]:-${routed[$node]}}
  done <<<"$listing"
}

# Usage: is_kernel_before NODE MAJOR MINOR
is_kernel_before() {
  [[ ${kernel[$1]} =~ ^([0-9]+)\.([0-9]+) ]] && ((10#${BASH_REMATCH[1]} * 1000 + 10#${BASH_REMATCH[2]} < $2 * 1000 + $3))
}
