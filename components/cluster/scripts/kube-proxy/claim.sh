#!/usr/bin/env bash
# shellcheck disable=SC2154 # The scripts of this folder share their variables.
# Usage: claim.sh create|update|delete
# Counts the resources that want nftables, and goes back when the last is deleted.
# Pulumi renames or replaces a resource by creating the new one and then deleting the old.
source scripts/kube-proxy/converge.sh

open_record
me=$(value claimant)
read -ra claims <<<"${record[claims]}"
others=() mine=()
for claim in "${claims[@]}"; do if [[ $claim == "$me" ]]; then mine+=("$claim"); else others+=("$claim"); fi; done

case $1 in
  create)
    read_stock
    preflight forward
    claims+=("$me")
    ;;
  # An update under a new name is a rename through an alias, after which nothing deletes the old name.
  update) if ((${#mine[@]})); then claims=("${others[@]}" "$me"); else claims=("$me"); fi ;;
  delete) claims=("${others[@]}" "${mine[@]:1}") ;;
esac

if ((${#claims[@]})); then
  record[claims]=${claims[*]}
  save_record
  [[ $1 != delete ]] || say "kube-proxy stays as it is, because the ConfigMap kube-system/plimsoll-kube-proxy has a claim of ${claims[*]}."
  # A new result makes the move run again, even when its arguments go back to those of its last success.
  date +%s.%N
  exit
fi

read_stock
if [[ -n $stock_volume || -n $(our_daemonsets) ]]; then converge back; fi
system delete configmap plimsoll-kube-proxy --ignore-not-found >/dev/null
