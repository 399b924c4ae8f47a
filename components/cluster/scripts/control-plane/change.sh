# shellcheck shell=bash disable=SC2034
# Changes this host's API server, through a systemd unit that outlives the SSH session.
source scripts/control-plane/servers.sh
source scripts/control-plane/wanted.sh

CHANGE=/var/lib/plimsoll/apiserver-change
RUN_AGAIN="Check that hosts names every control-plane host, and change revision to run every step again."

# Usage: refuse_if COMMAND...
# Fails with what the command prints, if it prints anything.
refuse_if() {
  local obstacle
  obstacle=$("$@")
  [[ -z $obstacle ]] || fail "$obstacle"
}

# Waits for whatever a killed run left running, and finishes what it left undone.
begin_step() {
  exec 9>/run/plimsoll-apiserver-step.lock
  flock 9
  if [[ -d $CHANGE ]]; then
    say "Finishing a change of the API server that an earlier run began."
    finish_change || true
  fi
  [[ -f $MANIFEST ]] || fail "This is not a kubeadm control-plane host: it has no $MANIFEST."
  read_manifest || fail "$MANIFEST is not a manifest that kubeadm wrote."
  wait_until "$TIMEOUT" observe "$ENDPOINT" || fail "The API server on this host does not answer at $ENDPOINT."
  refuse_if explain_unloaded_keys
  mkdir new
}

files_are_in_place() {
  local file
  for file in new/*; do [[ $(digest_of "$file") == "$(digest_of "$SETTINGS/${file#new/}")" ]] || return 1; done
}

is_unchanged() { manifest_is_as_wanted && files_are_in_place; }

# Usage: change_api_server PURPOSE
# Gives the server the wanted flags and the files in new/. If it does not come back with them, fails with all as it was.
change_api_server() {
  require_ready_servers
  say "Restarting the API server to $1."
  local draft=$CHANGE.draft file
  rm -rf "$draft"
  mkdir -p "$draft"/{old,values}
  cp -r scripts new "$draft"
  for file in new/*; do
    if [[ -f $SETTINGS/${file#new/} ]]; then cp "$SETTINGS/${file#new/}" "$draft/old"; fi
  done
  cp "$MANIFEST" "$draft/old.yaml"
  wanted_manifest >"$draft/new.yaml"
  printf '%s' "$TIMEOUT" >"$draft/values/timeout"
  printf '%s' "$STARTED" >"$draft/values/started"
  printf '%s\n' /var/log/pods/kube-system_kube-apiserver-* >"$draft/values/earlier-pods"
  for file in "$(encryption_file)" "$SETTINGS/encryption.yaml" new/encryption.yaml; do archive_keys "$file"; done
  find "$draft" -type f -exec sync {} +
  mv "$draft" "$CHANGE"
  finish_change
}

finish_change() {
  flock "$CHANGE" true
  if [[ ! -e $CHANGE/outcome ]]; then
    systemd-run --quiet --wait --collect --unit="plimsoll-apiserver-change-$$" --setenv=PATH="$PATH" \
      bash "$CHANGE/scripts/control-plane/transaction.sh" 9>&- || true
    flock "$CHANGE" true
  fi
  if [[ -e $CHANGE/log ]]; then say "$(<"$CHANGE/log")"; fi
  [[ -e $CHANGE/outcome ]] || fail "The change did not end: see journalctl --unit 'plimsoll-apiserver-change-*'. The next run takes it up again."
  local outcome
  outcome=$(<"$CHANGE/outcome")
  rm -rf "$CHANGE"
  [[ $outcome == applied ]]
}
