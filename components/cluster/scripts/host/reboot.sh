# shellcheck shell=bash
source scripts/host/progress.sh

# Usage: reboot_once MARK REASON
# Returns only when the change comes by again, in a later boot.
reboot_once() {
  if is_marked "$1" && [[ $(<"$CHANGE/$1") != "$(boot_id)" ]]; then return; fi
  say "Rebooting $2."
  mark "$1" "$(boot_id)"

  # Open sessions go on, but the next step cannot get in before the host is down and take this boot for the next.
  local unit listeners=()
  for unit in ssh.socket sshd.socket ssh.service sshd.service; do
    if systemctl --quiet is-active "$unit"; then
      listeners+=("$unit")
      systemctl stop "$unit"
    fi
  done
  set_state rebooting "$(boot_id)"
  flock --wait 30 "$STATE/following" sleep 2 || true

  if systemctl reboot; then sleep "$(value timeout)" || exit; fi
  ((${#listeners[@]} == 0)) || systemctl start "${listeners[@]}"
  rm "$CHANGE/$1"
  fail "The host did not reboot."
}
