# shellcheck shell=bash
# Changes which nodes kubeadm's DaemonSet runs on, without the restart of every pod that a new template would bring.
# A daemon pod never holds its template's node affinity, so one that was up to date is relabelled as still being so.
source scripts/kube-proxy/stock.sh

REQUIRED=requiredDuringSchedulingIgnoredDuringExecution
AFFINITY=.spec.template.spec.affinity
TERMS=$AFFINITY.nodeAffinity.$REQUIRED.nodeSelectorTerms

node_affinity() { printf '{"%s": {"nodeSelectorTerms": %s}}' $REQUIRED "$1"; }

# Takes a list of terms in JSON, or nothing.
set_stock_terms() {
  local fields terms strategy paused_at others affinity pause=''
  fields=$(system get daemonset $STOCK --output="jsonpath={$TERMS}|{.spec.updateStrategy.type}|\
{.metadata.annotations.plimsoll/paused-at}|{$AFFINITY.podAffinity}{$AFFINITY.podAntiAffinity}\
{$AFFINITY.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution}")
  IFS='|' read -r terms strategy paused_at others <<<"$fields"

  if [[ $terms != "$1" ]]; then
    affinity=null
    [[ -z $others ]] || affinity="{\"nodeAffinity\": {\"$REQUIRED\": null}}"
    [[ -z $1 ]] || affinity="{\"nodeAffinity\": $(node_affinity "$1")}"
    if [[ $strategy == RollingUpdate ]]; then
      paused_at=$(stock_revision)
      pause='"updateStrategy": {"type": "OnDelete"},'
    fi
    system patch daemonset $STOCK --type=merge >/dev/null --patch="{
      \"metadata\": {\"annotations\": {${paused_at:+\"plimsoll/paused-at\": \"$paused_at\"}}},
      \"spec\": {$pause \"template\": {\"spec\": {\"affinity\": $affinity}}}}"
  fi

  [[ -n $paused_at ]] || return 0
  local revision
  revision=$(stock_revision)
  # A pod that ends meanwhile fails the command, and one that is missed only restarts.
  system label pods --selector="k8s-app=kube-proxy,controller-revision-hash=$paused_at" --overwrite \
    "controller-revision-hash=$revision" >/dev/null || true
  system patch daemonset $STOCK --type=merge >/dev/null \
    --patch='{"metadata": {"annotations": {"plimsoll/paused-at": null}}, "spec": {"updateStrategy": {"type": "RollingUpdate"}}}'
}

stock_revision() {
  poll 120 is_stock_observed || fail "The controller manager has not acted on the DaemonSet kube-system/$STOCK. Is it running?"
  system get controllerrevisions --selector='k8s-app=kube-proxy,!plimsoll/kube-proxy' --sort-by=.revision \
    --output='jsonpath={.items[-1].metadata.labels.controller-revision-hash}'
}

is_stock_observed() {
  local generations
  generations=$(system get daemonset $STOCK --output='jsonpath={.metadata.generation} {.status.observedGeneration}') &&
    [[ ${generations% *} == "${generations#* }" ]]
}
