#!/usr/bin/env bash
# One change to this host, whole or not at all. After a reboot or a crash it starts from the top and skips what is done.
source scripts/host/progress.sh
exec 2>>"$CHANGE/log"

# Each direction is a process of its own, because `set -e` would not hold in a function that is a condition.
go() {
  local status=0
  bash "$1" || status=$?
  # Killed, as by a shutdown. That is no verdict on the change.
  if ((status == 128 + 15)); then exit; fi
  return "$status"
}

end() {
  write_durably "$CHANGE/state" "$1"
  rm "$CHANGE/under-way"
  sync "$CHANGE"
  exit
}

set_state running
if ! is_marked going-back; then
  if go scripts/host/forward.sh; then end "done"; fi
  mark going-back
  set_state running
fi
go scripts/host/back.sh || say "Going back failed too, and $(node_name) needs a person. Its earlier files are in $STATE/undo."
end failed
