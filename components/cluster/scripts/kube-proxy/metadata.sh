#!/usr/bin/env bash
# Usage: metadata.sh create|update|delete
# Puts commonLabels and commonAnnotations on the DaemonSets and ConfigMaps that the move created.
source scripts/kube-proxy/routing.sh

open_record
labels=$(value labels.json) annotations=$(value annotations.json)
[[ $1 != delete ]] || labels='{}' annotations='{}'
fields='{.apiVersion} {.kind} {.metadata.name}{"\n"}'
objects=$(
  system get daemonsets,configmaps --selector=$PIN --output="jsonpath={range .items[*]}$fields{end}"
  system get configmap plimsoll-kube-proxy --ignore-not-found --output="jsonpath=$fields"
)

# With a field manager of its own, the apply removes the keys that it set before and no others.
while read -r version kind name; do
  [[ -n $name ]] || continue
  system apply --server-side --force-conflicts --field-manager=plimsoll-common-metadata --filename=- >/dev/null <<<"{
    \"apiVersion\": \"$version\", \"kind\": \"$kind\",
    \"metadata\": {\"name\": \"$name\", \"labels\": $labels, \"annotations\": $annotations}}"
done <<<"$objects"
