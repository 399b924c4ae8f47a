# shellcheck shell=bash
# Which names a node may have a certificate for. A kubelet writes its own Node, so that alone proves nothing.
source scripts/approver/request.sh

# Each holds words. `ranges` and `domains` are by pool, and the rest by node.
declare -A recorded=() reported=() roles=() pool_of=() ranges=() domains=()
api_server=''

read_records() {
  local listing kind owner words
  # shellcheck disable=SC2016 # The variables are the template's.
  listing=$(kubectl get configmaps --namespace=kube-system --selector=plimsoll/pool-id --output=go-template='
    {{- range .items}}{{$pool := index .metadata.labels "plimsoll/pool"}}{{with .data}}
      {{- if .node}}record {{.node}} {{printf "%q\n" (or .names "")}}{{end}}
      {{- if and .node .role}}role {{.node}} {{printf "%q\n" .role}}{{end}}
      {{- if and $pool .addressRanges}}ranges {{$pool}} {{printf "%q\n" .addressRanges}}
        {{- ""}}domains {{$pool}} {{printf "%q\n" (or .domains "")}}{{end}}
    {{- end}}{{end}}')
  while read -r kind owner words; do
    words=${words//\\n/ } words=${words//\"/}
    case $kind in
      record) recorded[$owner]+=" $words" ;;
      role) roles[$owner]=$words ;;
      ranges) ranges[$owner]+=" $words" ;;
      domains) domains[$owner]+=" $words" ;;
    esac
  done <<<"$listing"
}

read_nodes() {
  local listing node pool addresses
  listing=$(kubectl get nodes --output=go-template='
    {{- range .items}}{{.metadata.name}} ={{with .metadata.labels}}{{or (index . "plimsoll/pool") ""}}{{end}}
      {{- range .status.addresses}} {{urlquery .address}}{{end}}{{"\n"}}
    {{- end}}')
  while read -r node pool addresses; do
    [[ -z $node ]] || pool_of[$node]=${pool#=} reported[$node]=${addresses//%3A/:}
  done <<<"$listing"
}

read_api_server() {
  local url
  api_server=$(kubectl get service/kubernetes endpointslice/kubernetes --namespace=default --ignore-not-found \
    --output='jsonpath={..clusterIPs[*]} {..addresses[*]}')
  url=$(kubectl config view --minify --output='jsonpath={.clusters[0].cluster.server}')
  [[ ! $url =~ ://(\[([^]]+)\]|([^:/]+)) ]] || api_server+=" ${BASH_REMATCH[2]}${BASH_REMATCH[3]}"
}

has_record() { [[ -n ${recorded[$1]+set} ]]; }

# Usage: is_among KEY WORDS
is_among() {
  local names name spelling
  spelling=$(name_of_key "$1")
  read -ra names <<<"$2"
  for name in "${names[@]}"; do
    # A key costs a process, and few names are candidates: only IPv6 has spellings that differ by more than case.
    [[ $name == *:* || ${name,,} == "$spelling" ]] || continue
    [[ $(name_key "$name") != "$1" ]] || return 0
  done
  return 1
}

# Usage: check_names NODE KEY...
# Fails, and prints why, unless the node may have them all.
check_names() (
  local node=$1 key
  for key in "${@:2}"; do
    [[ ${roles[$node]:-} == control-plane ]] || check_not_api_server "$key"
    if ! has_record "$node"; then
      check_unrecorded "$node" "$key"
    elif ! is_among "$key" "${recorded[$node]}"; then
      refuse "it asks for $(name_of_key "$key"), which is not among the names in the ConfigMap kube-system/plimsoll-node-$node"
    fi
  done
)

# Even a record holds what its host said of itself, and every client of the API server trusts the authority that signs.
check_not_api_server() {
  if [[ $1 =~ ^DNS:kubernetes(\.default(\.svc(\..*)?)?)?\.?$ ]] || is_among "$1" "$api_server"; then
    refuse "it asks for $(name_of_key "$1"), which belongs to the API server"
  fi
}

check_unrecorded() {
  local node=$1 key=$2 pool=${pool_of[$1]:-} asks other
  asks="it asks for $(name_of_key "$key")"
  [[ -n $pool ]] || refuse "$asks, but the node has no record and is in no pool"
  [[ -n ${ranges[$pool]:-} ]] || refuse "$asks, but the node has no record and the pool $pool has no address ranges"
  if [[ $key == IP:* ]]; then
    is_in_any_range "${key#IP:}" "${ranges[$pool]}" || refuse "$asks, which is outside the address ranges of the pool $pool"
    is_among "$key" "${reported[$node]}" || refuse "$asks, which is not an address of that Node"
  else
    is_name_of "$node" "${key#DNS:}" "${domains[$pool]}" ||
      refuse "$asks, which is not the node's name, alone or in a domain of the pool $pool"
  fi

  for other in "${!recorded[@]}" "${!reported[@]}"; do
    if [[ $other != "$node" ]] && is_among "$key" "$other ${recorded[$other]:-} ${reported[$other]:-}"; then
      refuse "$asks, which belongs to the node $other"
    fi
  done
}

is_in_any_range() {
  local cidrs cidr
  read -ra cidrs <<<"$2"
  for cidr in "${cidrs[@]}"; do ! is_in_range "$1" "$cidr" || return 0; done
  return 1
}

# Usage: is_name_of NODE NAME DOMAINS
is_name_of() {
  local suffixes suffix
  read -ra suffixes <<<"${3,,}"
  for suffix in "${suffixes[@]}"; do [[ $2 != "$1.${suffix#.}" ]] || return 0; done
  [[ $2 == "$1" ]]
}
