# shellcheck shell=bash disable=SC2154 # The scripts of this folder share their variables.
# Moves one node to another DaemonSet, and back if it is not healthy there.
source scripts/kube-proxy/survey.sh
source scripts/kube-proxy/check-pod.sh

# Usage: move_node NODE DAEMONSET
move_node() {
  local node=$1 to=$2 from=${moved_from[$1]:-${running[$1]}} problem
  say "$node: moving from $from ($(mode_of "$from")) to $to ($(mode_of "$to"))."
  if try_on "$to"; then
    say "$node: healthy in $(mode_of "$to") mode."
    return
  fi
  say "$node failed: $problem"
  if [[ $from == "$to" ]]; then exit 1; fi
  if try_on "$from"; then fail "$node is back on $from, and healthy in $(mode_of "$from") mode."; fi
  fail "$node was sent back to $from, but is not healthy there either: $problem"
}

# Sets `problem` if it fails. `set -e` does not hold in here.
try_on() {
  local daemonset=$1 proxy='' image restarts verdict='' check=''
  problem="its Node could not be labelled."
  patch_node "\"labels\": {\"$PIN\": \"$daemonset\"}, \"annotations\": {\"$MOVED_FROM\": \"$from\"}" || return
  poll "$(value timeoutSeconds)" has_verdict || problem="after $(value timeoutSeconds) seconds, $problem"
  # A check that was still at work would sweep away the rules of the next mode.
  [[ -z $check ]] || system delete pod "$check" --ignore-not-found --timeout=60s >/dev/null
  if [[ $verdict != healthy ]]; then
    [[ -z $proxy ]] || problem+=$(system logs "$proxy" --tail=10 --request-timeout=10s 2>/dev/null | sed '1s/^/\n/; s/^/  /')
    return 1
  fi
  problem="its Node could not be marked as done."
  patch_node "\"annotations\": {\"$MOVED_FROM\": null}"
}

patch_node() { kubectl patch node "$node" --type=merge --patch="{\"metadata\": {$1}}" >/dev/null; }

# One look at the node's pods. Until there is a verdict, `problem` says what is being waited for.
has_verdict() {
  local listing name owner ready pod_image pod_restarts waiting phase started message awaited='' proxy_ready='' check_ready=''
  listing=$(system get pods --selector='k8s-app in (kube-proxy, kube-proxy-check)' --field-selector="spec.nodeName=$node" \
    --output=go-template='{{range .items}}{{if not .metadata.deletionTimestamp}}
      {{- .metadata.name}}|{{range .metadata.ownerReferences}}{{.name}}{{end}}|{{(index .spec.containers 0).image}}|
      {{- range .status.conditions}}{{if eq .type "Ready"}}{{.status}}{{end}}{{end}}|{{.status.phase}}|
      {{- with .status.containerStatuses}}{{with index . 0}}
        {{- .restartCount}}|{{or .state.waiting.reason ""}}|{{.started}}{{end}}{{else}}0||{{end}}|
      {{- range .status.initContainerStatuses}}{{with .state.terminated.message}}{{printf "%q" .}}{{end}}{{end}}
      {{- with .status.message}}{{printf "%q" .}}{{end}}{{"\n"}}{{end}}{{end}}') || return 1

  problem="no pod of $daemonset has been placed on it."
  while IFS='|' read -r name owner pod_image ready phase pod_restarts waiting started message; do
    if [[ $owner == "$daemonset" ]]; then
      [[ $proxy == "$name" ]] || proxy=$name image=$pod_image restarts=$pod_restarts
      proxy_ready=$ready
      [[ $ready == True ]] || problem="the pod $proxy is not ready${waiting:+ ($waiting)}."
      if [[ $waiting == *BackOff || $pod_restarts != "$restarts" ]]; then
        verdict=failed problem="the pod $proxy does not stay up${waiting:+ ($waiting)}."
        return
      fi
    elif [[ -n $check && $name == "$check" ]]; then
      check_ready=$ready
      if [[ $phase == Failed ]]; then
        verdict=failed problem="its check failed: $message"
        return
      fi
      awaited="kube-proxy has written no $(mode_of "$daemonset") rules."
      [[ $phase != Running ]] || awaited="kube-proxy does not answer on its health port."
      [[ $started != true ]] || awaited="the Service default/kubernetes does not answer at $service_ip."
    fi
  done <<<"$listing"

  [[ $proxy_ready == True ]] || return 1
  problem=${awaited:-"the pod that checks it has not started."}
  if [[ -z $check ]]; then
    check=$(check_pod "$node" "$(mode_of "$daemonset")" "$image" | system create --filename=- --output='jsonpath={.metadata.name}') ||
      { verdict=failed problem="the pod that checks it was refused." && return; }
  fi
  [[ $check_ready == True ]] && verdict=healthy
}
