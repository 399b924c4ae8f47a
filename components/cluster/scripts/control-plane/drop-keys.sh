#!/usr/bin/env bash
# The last phase of a rotation: this host forgets the keys that are no longer listed, and how to read unencrypted data.
source scripts/control-plane/migration.sh

is_kept() { if [[ $1 == identity ]]; then has_value read-unencrypted; else is_listed "$2"; fi; }

begin_step
read_keys
require_same_resources
dropped=()
while read -r resource provider name secret; do
  if is_kept "$provider" "$name"; then
    echo "$resource $provider $name $secret"
  elif [[ $provider != identity ]] && ! contains "$name" "${dropped[@]}"; then
    dropped+=("$name")
  fi
done <keyring >kept
if [[ $(digest_of kept) == "$(digest_of keyring)" ]]; then exit 0; fi

# That an earlier step migrated is not enough: this looks at the cluster as it is, and fails unless all is under the write key.
migrate
stage_keyring kept
change_api_server "stop reading what is not encrypted with a listed key"
if ((${#dropped[@]})); then
  say "No longer in use: ${dropped[*]}. Older etcd snapshots and backups still need them, so they are kept in $HISTORY/$LOADED.yaml."
fi
