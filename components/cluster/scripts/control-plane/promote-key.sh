#!/usr/bin/env bash
# The second phase of a rotation: this host writes with the first listed key, once every server can read it.
source scripts/control-plane/rotation.sh

with_write_key_first() {
  local resource
  for resource in "${RESOURCES[@]}"; do
    { sed -n 1p values/keys && keys_for "$resource" keyring; } | awk -v resource="$resource" '!seen[$0]++ { print resource, $0 }'
  done
}

begin_step
read_keys
require_same_resources
with_write_key_first >promoted
stage_keyring promoted
if is_unchanged; then exit 0; fi

require_of_every_server keys_for read
in_kube_system delete configmap "$MIGRATIONS" --ignore-not-found >/dev/null
change_api_server "write with the key \"$WRITE_KEY_NAME\""
