# shellcheck shell=bash
# The third phase of a rotation: every stored object is written again, once every server writes with the first listed key.
source scripts/control-plane/rotation.sh

SVM=storageversionmigrations.v1.storagemigration.k8s.io

# Usage: has_ended NAME
has_ended() {
  CONDITIONS=$(api get "$SVM" "$1" --output=jsonpath='{range .status.conditions[?(@.status=="True")]}{.type}: {.message}{"\n"}{end}' 2>/dev/null)
  grep --quiet --extended-regexp '^(Succeeded|Failed):' <<<"$CONDITIONS"
}

# Usage: migrate_by_controller RESOURCE ROUND
# The name is the same until another key is promoted, so a run that gave up waiting is taken up where it was.
migrate_by_controller() {
  local name=plimsoll-$1-$WRITE_KEY_FINGERPRINT-${2%%-*} plural group
  IFS=. read -r plural group <<<"$1"
  api apply --server-side --field-manager=plimsoll --filename=- >/dev/null <<EOS
apiVersion: storagemigration.k8s.io/v1
kind: StorageVersionMigration
metadata: { name: "$name", annotations: { plimsoll/trigger: "$WRITE_KEY_NAME" } }
spec: { resource: { group: "$group", resource: "$plural" } }
EOS
  wait_until "$TIMEOUT" has_ended "$name" ||
    fail "StorageVersionMigration $name has not ended within $TIMEOUT s (timeoutSeconds). It goes on: run pulumi up again to wait for it."
  if ! grep --quiet '^Succeeded:' <<<"$CONDITIONS"; then
    api delete "$SVM" "$name" >/dev/null
    fail "The migration of $1 failed, so no key is dropped. The next run starts it anew. $(grep '^Failed:' <<<"$CONDITIONS")"
  fi
}

# An empty patch changes nothing, but the server stores an object again if it was not under the write key.
migrate_by_patching() {
  api get "$1" --all-namespaces --output=go-template='{{range .items}}---
{"apiVersion":"{{.apiVersion}}","kind":"{{.kind}}","metadata":{"name":{{printf "%q" .metadata.name}},"namespace":"{{or .metadata.namespace ""}}"}}
{{end}}' >objects.yaml
  if [[ ! -s objects.yaml ]] || api patch --filename=objects.yaml --type=merge --patch='{}' >/dev/null 2>errors; then return; fi
  # What was deleted meanwhile needs no key.
  local faults
  faults=$(awk '!/^Warning:|^Error from server \(NotFound\)/ && shown++ < 5' errors)
  if [[ $faults ]] || ! grep --quiet NotFound errors; then
    fail "Not all $1 could be written again, so no key is dropped:"$'\n'"$faults"
  fi
}

migrate() {
  require_of_every_server writer_for write
  read_migrations
  local resource round=
  for resource in "${RESOURCES[@]}"; do
    [[ $(keys_for "$resource" migrated) != "$WRITE_KEY" ]] || continue
    [[ $round ]] || round=$(in_kube_system get configmap "$MIGRATIONS" --ignore-not-found --output=jsonpath='{.metadata.uid}')
    [[ $round ]] || round=$(in_kube_system create configmap "$MIGRATIONS" --output=jsonpath='{.metadata.uid}')

    say "Writing all $resource again with the key \"$WRITE_KEY_NAME\"."
    if ! is_served "$resource"; then
      # Deleting a CustomResourceDefinition deletes its objects.
      [[ $resource == *.*.* && -z $(api get customresourcedefinition "$resource" --ignore-not-found --output=name || echo unknown) ]] ||
        fail "The cluster does not serve $resource now, so they cannot be migrated."
    # The controller takes objects from the garbage collector, which ignores events.
    elif [[ $resource != events?(.events.k8s.io) ]] && ask "$ENDPOINT" /apis/storagemigration.k8s.io/v1 &>/dev/null; then
      migrate_by_controller "$resource" "$round"
    else
      migrate_by_patching "$resource"
    fi
    in_kube_system patch configmap "$MIGRATIONS" --type=merge \
      --patch="{\"metadata\":{\"uid\":\"$round\"},\"data\":{\"$resource\":\"$WRITE_KEY\"}}" >/dev/null
  done
}
