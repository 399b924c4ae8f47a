#!/usr/bin/env bash
# Usage: approve.sh [NODE]
# One pass over the pending requests for kubelet serving certificates, or over one node's.
# Prints "approved REQUEST" or "pending REQUEST" for each. It denies nothing: another approver may want the rest.
source scripts/cluster/admin.sh
source scripts/approver/entitlement.sh

APPROVED='{"type": "Approved", "status": "True", "reason": "PlimsollApproved", "message": "Its names belong to the node."}'
only_node=${1:-}

# A line for each, with tabs between the fields. %q keeps a tab or a line break in a name from making more.
pending_requests() {
  kubectl get certificatesigningrequests --field-selector=spec.signerName=kubernetes.io/kubelet-serving \
    --output=go-template='{{range .items}}{{if not .status.conditions}}
      {{- printf "%+q\t%s\t%+q\t" .metadata.name .metadata.resourceVersion (or .spec.username "")}}
      {{- printf "%+q\t%+q\t%s\n" .spec.groups .spec.usages .spec.request}}
    {{- end}}{{end}}'
}

# Fails, and prints why, unless the request is one to approve.
check_request() (
  local name=$1 requester=$2 groups=$3 usages=$4 request=$5 names
  [[ $name =~ ^[A-Za-z0-9][A-Za-z0-9.-]*$ ]] || refuse "no kubelet would give a request that name"
  is_node "$requester" || refuse "the requester is not a node"
  [[ $groups == *[[\ ]'"system:nodes"'[]\ ]* ]] || refuse "the requester is not in the group system:nodes"
  [[ $usages =~ ^\[(\"(digital\ signature|key\ encipherment|server\ auth)\"\ ?)+\]$ &&
    $usages == *"server auth"* && $usages == *"digital signature"* ]] ||
    refuse "its usages, $usages, are not those of a serving certificate"
  names=$(requested_names "$request" "$requester") || refuse "$names"
  mapfile -t names <<<"$names"
  check_names "${requester#system:node:}" "${names[@]}"
)

is_node() { [[ $1 =~ ^system:node:[a-z0-9][a-z0-9.-]*$ ]]; }

# Unlike `kubectl certificate approve`, this cannot approve another request that has taken the name meanwhile.
approve() {
  local name=$1 error approval="{\"metadata\": {\"resourceVersion\": \"$2\"}, \"status\": {\"conditions\": [$APPROVED]}}"
  error=$({
    kubectl get csr "$name" --output=json |
      kubectl patch --local --filename=- --type=merge --patch="$approval" --output=json |
      kubectl replace --raw="/apis/certificates.k8s.io/v1/certificatesigningrequests/$name/approval" --filename=- >/dev/null
  } 2>&1) && return
  # Another pass may have been quicker.
  [[ $(kubectl get csr "$name" --output='jsonpath={.status.conditions[*].type}') == Approved ]] && return
  printf '%s\n' "$error"
  return 1
}

has_command openssl || fail "This host has no openssl, which reads the kubelets' certificate requests. Install it."
pending=$(pending_requests)
have_records='' have_nodes=''
while IFS=$'\t' read -r -u 3 name version requester groups usages request; do
  [[ -n $name ]] || continue
  name=${name:1:-1} requester=${requester:1:-1}
  [[ -z $only_node || $requester == "system:node:$only_node" ]] || continue

  if [[ -z $have_records ]]; then
    read_records
    read_api_server
  fi
  have_records=yes
  if [[ -z $have_nodes ]] && is_node "$requester" && ! has_record "${requester#system:node:}"; then
    read_nodes
    have_nodes=yes
  fi

  if reason=$(check_request "$name" "$requester" "$groups" "$usages" "$request" && approve "$name" "$version"); then
    say "Approved the serving certificate request $name of $requester."
    echo "approved $name"
  else
    say "The serving certificate request $name of $requester stays pending: $reason."
    echo "pending $name"
  fi
done 3<<<"$pending"
