# shellcheck shell=bash
# How a change, which runs in a systemd unit, and the commands that follow it over SSH hear from each other.
#
#   running         at work, forwards or backwards
#   reconnect       waits for a new SSH connection to prove that the firewall lets one in
#   rebooting BOOT  about to leave the boot with this id
#   done, failed    ended
source scripts/host/host.sh

CHANGE_UNIT=plimsoll-change.service

state() { if [[ -e $CHANGE/state ]]; then printf '%s' "$(<"$CHANGE/state")"; fi; }

set_state() {
  echo "$*" >"$CHANGE/state.new"
  mv "$CHANGE/state.new" "$CHANGE/state"
}

is_under_way() { [[ -e $CHANGE/under-way ]]; }

# Usage: write_durably FILE TEXT
# After a power cut the file is there whole, with all that was written before it, or it is not there.
write_durably() {
  printf '%s' "$2" >"$STATE/unfinished.$$"
  sync --file-system /etc "$STATE"
  mv "$STATE/unfinished.$$" "$1"
  sync "${1%/*}"
}

# A mark outlives a reboot or a power cut, and ends with its change.
mark() { write_durably "$CHANGE/$1" "${2-}"; }
is_marked() { [[ -e $CHANGE/$1 ]]; }

begin_change() {
  rm -rf "$CHANGE"
  mkdir "$CHANGE"
  : >"$CHANGE/log"
  set_state running
  mark under-way
  systemctl start --no-block "$CHANGE_UNIT"
}
