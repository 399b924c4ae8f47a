#!/usr/bin/env bash
# Puts a staged change of the API server in place, and undoes it unless the server comes back with it.
# It needs nothing but its own folder, and may be run again if the power fails halfway.
cd "$(dirname "$0")/../.." || exit
source scripts/control-plane/servers.sh

exec 8<. 2>>log
flock 8

# Usage: put_in_place old|new
put_in_place() {
  local file name
  for file in new/*; do
    name=${file#new/}
    if [[ -f $1/$name ]]; then put_file "$1/$name" "$SETTINGS/$name"; else rm -f "$SETTINGS/$name"; fi || return 1
  done
  put_file "$1.yaml" "$MANIFEST"
}

# The kubelet keeps a folder for each pod, with a log for each start of its container.
new_logs() {
  local pod
  for pod in /var/log/pods/kube-system_kube-apiserver-*; do
    grep --quiet --line-regexp --fixed-strings "$pod" values/earlier-pods || find "$pod/kube-apiserver" -name '*.log' 2>/dev/null || true
  done | sort --version-sort
}

# One crash can be a slow etcd.
keeps_crashing() { [[ $(new_logs | tail -n 1) =~ /([2-9]|[0-9]{2,})\.log$ ]]; }

is_in_effect() {
  is_ready "$ENDPOINT" && observe "$ENDPOINT" && [[ $STARTED != "$(value started)" ]] &&
    [[ ! -f new/encryption.yaml || $LOADED == "$(digest_of new/encryption.yaml)" ]]
}

has_settled() { if is_in_effect; then IS_IN_EFFECT=true; else keeps_crashing; fi; }

# The log of the start before the last is complete. Any long word of a key file is masked, in case it is quoted.
last_words() {
  local log text secret
  log=$(new_logs | tail -n 2 | head -n 1)
  [[ $log ]] || return 0
  text=$(tail -n 3 "$log")
  while read -r secret; do
    text=${text//"$secret"/[secret]}
  done < <(cat /dev/null "$HISTORY"/*.yaml | grep -oE '[A-Za-z0-9+/]{22,}=*' | grep -vx EncryptionConfiguration)
  say "Its log, $log, ends:"
  say "$(cut -c 1-600 <<<"$text")"
}

apply() {
  # After a reboot, the server that is to be replaced is another process than when the change was staged.
  if [[ $(digest_of "$MANIFEST") == "$(digest_of old.yaml)" ]] && observe "$ENDPOINT"; then echo "$STARTED" >values/started; fi
  put_in_place new && wait_until "$TIMEOUT" has_settled && [[ ${IS_IN_EFFECT:-} ]]
}

roll_back() {
  if keeps_crashing; then
    say "The API server keeps crashing with the new settings."
  else
    say "The API server was not ready with the new settings within $TIMEOUT s (timeoutSeconds)."
  fi
  last_words || true
  put_in_place old
  if wait_until "$TIMEOUT" is_ready "$ENDPOINT"; then
    say "This host is back on its earlier settings and ready. No further host was changed."
  else
    say "This host's earlier settings are back, but its API server is still not ready. See journalctl --unit kubelet."
  fi
}

[[ ! -e outcome ]] || exit 0
read_manifest new.yaml
if ! contains "$(digest_of "$MANIFEST")" "$(digest_of old.yaml)" "$(digest_of new.yaml)"; then
  say "Something else has rewritten $MANIFEST since this change began, so the change is given up."
  echo abandoned >outcome
elif apply; then
  say "The API server is ready with its new settings."
  echo applied >outcome
else
  roll_back
  echo rolled-back >outcome
fi
