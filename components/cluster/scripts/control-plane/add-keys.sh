# shellcheck shell=bash
# The first phase of a rotation: every listed key can be read with. Nothing is taken away, and the write key stays.
source scripts/control-plane/rotation.sh

explain_reused_names() {
  local provider name fingerprint known
  while read -r provider name fingerprint; do
    if [[ $fingerprint == - ]]; then
      awk -v name="$name" '$3 == name "" { found = 1 } END { exit !found }' keyring ||
        echo "The key \"$name\" is listed without a secret, but this host has no key of that name. Give its secret, or remove it."
      continue
    fi
    known=$(awk -v name="$name" '$4 == name "" { print $3, $5 }' ledger)
    if [[ -z $known || $known == *"$provider $fingerprint"* ]]; then continue; fi
    if [[ $known =~ ([a-z]+)\ $fingerprint ]]; then
      echo "The key \"$name\" belongs to the provider ${BASH_REMATCH[1]}, not $provider. Say so in its provider."
    else
      echo "The cluster has had a key \"$name\" with another secret, and data may be written with it. Give the new secret a new name."
    fi
  done < <(listed_keys)
}

explain_resources() {
  local resource
  while read -r resource; do
    contains "$resource" "${RESOURCES[@]}" || echo "The cluster encrypts $resource, which could no longer be read. Add it to encryption.resources."
  done < <(awk '$2 != "identity" && !seen[$1]++ { print $1 }' keyring)
  for resource in "${RESOURCES[@]}"; do
    [[ $(keys_for "$resource" keyring) ]] || is_served "$resource" ||
      echo "encryption.resources names $resource, which the cluster does not serve. Use a name from \`kubectl api-resources --output=name\`."
  done
}

# Said before anything changes. The last phase checks again, across all servers.
explain_early_drops() {
  local entries entry resource provider name writer
  without_secrets <keyring >own-keys
  mapfile -t entries <own-keys
  for entry in "${entries[@]}"; do
    read -r resource provider name _ <<<"$entry"
    if [[ $provider == identity ]] || is_listed "$name"; then continue; fi
    [[ -e migrated ]] || read_migrations
    writer=$(writer_for "$resource" own-keys)
    [[ $writer != *" $name "* && $writer == "$(keys_for "$resource" migrated)" ]] ||
      echo "The key \"$name\" cannot be dropped yet: $resource may still be written with it. List { name: \"$name\" } after the first key, run pulumi up, which migrates them, and then remove it."
  done
}

explain_obstacles() {
  explain_reused_names
  explain_resources
  explain_early_drops
}

with_listed_keys() {
  local resource
  for resource in "${RESOURCES[@]}"; do
    {
      keys_for "$resource" keyring | grep . || echo "identity - -"
      grep --invert-match '^- ' values/keys
      if has_value read-unencrypted; then echo "identity - -"; fi
    } | awk -v resource="$resource" '!seen[$0]++ { print resource, $0 }'
  done
}

stage_listed_keys() {
  local version
  version=$(version_at "$ENDPOINT")
  if is_older "$version" 1.34; then fail "This API server runs $version. $NEEDS_1_34"; fi
  read_keys
  # The flag was lost, as to an upgrade that knew nothing of it. What is in etcd still needs the file's keys.
  if [[ ! -s keyring && -f $SETTINGS/encryption.yaml ]]; then
    keyring_of "$SETTINGS/encryption.yaml" | awk '!seen[$1]++ { print $1, "identity - -" } 1' >keyring
  fi
  refuse_if explain_obstacles
  with_listed_keys >added
  stage_keyring added
}
