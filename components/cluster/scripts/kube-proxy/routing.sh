# shellcheck shell=bash disable=SC2154 # record.sh sets the record.
# Which DaemonSet a node gets: the one that its pin, a label, names, or else that of its pool.
source scripts/kube-proxy/stock-affinity.sh

PIN=plimsoll/kube-proxy

expression() { printf '{"key":"%s","operator":"%s"%s}' "$1" "$2" "${3:+,\"values\":$(json_list "${@:3}")}"; }
pinned_to() { expression $PIN In "$1"; }

# Sets own_terms to the node affinity that the cluster's owner gave kube-proxy, as "EXPRESSIONS|FIELDS" for each term.
read_own_terms() {
  local listing expressions fields mark
  mark=$(pinned_to $STOCK) own_terms=()
  listing=$(from_stock "jsonpath={range ${TERMS}[*]}{.matchExpressions}|{.matchFields}{\"\\n\"}{end}")
  while IFS='|' read -r expressions fields; do
    expressions=${expressions#[} expressions=${expressions%]}
    expressions=${expressions%"$mark"}
    [[ -z $expressions$fields || $expressions == *\"$PIN\"* ]] || own_terms+=("${expressions%,}|$fields")
  done <<<"$listing"
}

# Prints a term for each pair of an own term and an argument, spelt as kubectl prints it.
terms_with() {
  local own added expressions fields terms=''
  for own in "${own_terms[@]:-|}"; do
    for added; do
      expressions=${own%|*},$added fields=${own#*|}
      expressions=${expressions#,}
      terms+=",{\"matchExpressions\":[${expressions%,}]${fields:+,\"matchFields\":$fields}}"
    done
  done
  printf '[%s]' "${terms#,}"
}

# Usage: unpinned In|NotIn
unpinned() {
  local pools
  read -ra pools <<<"${record[pools]}"
  expression $PIN DoesNotExist
  ((${#pools[@]} == 0)) || printf ',%s' "$(expression "${record[label]}" "$1" "${pools[@]}")"
}

# Makes each DaemonSet want the nodes that their pins and the record give it. No pod restarts for that.
route() {
  local name wanted
  for name; do
    wanted=("$(pinned_to "$name")")
    [[ $name != "${record[default]}" ]] || wanted+=("$(unpinned In)")
    system patch daemonset "$name" --type=merge >/dev/null \
      --patch="{\"spec\": {\"template\": {\"spec\": {\"affinity\": {\"nodeAffinity\": $(node_affinity "$(terms_with "${wanted[@]}")")}}}}}"
  done
  set_stock_terms "$(terms_with "$(pinned_to $STOCK)" "$(unpinned NotIn)")"
}

# Gives kubeadm's DaemonSet all its nodes again.
end_routing() {
  if ((${#own_terms[@]})); then set_stock_terms "$(terms_with '')"; else set_stock_terms ''; fi
}
