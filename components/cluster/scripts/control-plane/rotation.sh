# shellcheck shell=bash disable=SC2016,SC2034
# What the phases of a rotation share: the listed keys, and a view of the keys that each running API server has.
# A server reports only the digest of its EncryptionConfiguration. The ledger says which keys each digest stands for.
source scripts/control-plane/change.sh
source scripts/control-plane/keyring.sh

LEDGER=plimsoll-encryption
# For each resource, the key with which all of it is known to be written. It is deleted before any server gets another.
MIGRATIONS=plimsoll-encryption-migrations

declare -a RESOURCES
read_list resources RESOURCES

# The listed keys are "PROVIDER NAME SECRET", with the write key first. A key that only the hosts have is "- NAME -".
listed_keys() { sed 's/^/any /' values/keys | without_secrets | cut -d ' ' -f 2-; }

WRITE_KEY=$(listed_keys | sed -n 1p)
read -r _ WRITE_KEY_NAME WRITE_KEY_FINGERPRINT <<<"$WRITE_KEY"

is_listed() { awk -v name="$1" '$2 == name "" { found = 1 } END { exit !found }' values/keys; }

in_kube_system() { api --namespace=kube-system "$@"; }

# Leaves the keys that this host's server runs with in `keyring`, and the ledger in `ledger`.
read_keys() {
  : >keyring
  if [[ ${FLAG[encryption-provider-config]:-} ]]; then
    [[ $LOADED ]] || fail "The API server does not report which EncryptionConfiguration it has loaded, so a rotation could not be checked. $NEEDS_1_34"
    keyring_of "$(encryption_file)" >keyring
  fi
  in_kube_system get configmap "$LEDGER" --ignore-not-found --output=go-template='{{range $digest, $keys := .data}}{{$digest}}
{{$keys}}
{{end}}' | awk 'NF == 1 { digest = $1 } NF == 4 { print digest, $0 }' >ledger
  if [[ $LOADED ]]; then enter_in_ledger "$LOADED" keyring; fi
}

# Usage: enter_in_ledger DIGEST KEYRING
enter_in_ledger() {
  if grep --quiet "^$1 " ledger; then return; fi
  local keys
  keys=$(without_secrets <"$2")
  if [[ -s ledger ]] || in_kube_system get configmap "$LEDGER" &>/dev/null; then
    in_kube_system patch configmap "$LEDGER" --type=merge --patch="{\"data\":{\"$1\":$(quoted "$keys")}}"
  else
    in_kube_system create configmap "$LEDGER" --from-literal="$1=$keys"
  fi >/dev/null
  awk -v digest="$1" '{ print digest, $0 }' <<<"$keys" >>ledger
}

# The later phases start from what the first one left.
require_same_resources() {
  [[ $(encryption_file) == "$SETTINGS/encryption.yaml" && $(cut -d ' ' -f 1 keyring | uniq) == "$(value resources)" ]] ||
    fail "This host's encryption settings have changed since the listed keys were added. $RUN_AGAIN"
}

# Usage: stage_keyring KEYRING
stage_keyring() {
  configuration_of "$1" >new/encryption.yaml
  enter_in_ledger "$(digest_of new/encryption.yaml)" "$1"
}

# Usage: require_of_every_server keys_for|writer_for COMPLAINT
# The write key must be among what that function prints, for each resource on each running server.
require_of_every_server() {
  local node resource LOADED STARTED
  require_ready_servers
  for node in "${!SERVERS[@]}"; do
    observe "${SERVERS[$node]}" || fail "The API server on $node does not answer."
    sed -n "s/^${LOADED:-none} //p" ledger >server-keys
    for resource in "${RESOURCES[@]}"; do
      [[ $'\n'$("$1" "$resource" server-keys)$'\n' == *$'\n'"$WRITE_KEY"$'\n'* ]] ||
        fail "The API server on $node is not seen to $2 $resource with the key \"$WRITE_KEY_NAME\", so the rotation stops here. $RUN_AGAIN"
    done
  done
}

# Leaves a line "RESOURCE PROVIDER NAME FINGERPRINT" in `migrated` for each migration that still holds.
read_migrations() {
  in_kube_system get configmap "$MIGRATIONS" --ignore-not-found --output=go-template='{{range $resource, $key := .data}}{{$resource}} {{$key}}
{{end}}' >migrated
}

is_served() {
  # It fails if any aggregated API is down, having listed the rest.
  [[ -s served ]] || api api-resources --verbs=list,patch --output=name >served 2>/dev/null || true
  [[ -s served ]] || fail "The API server does not say which resources it serves."
  grep --quiet --line-regexp --fixed-strings "$1" served
}
