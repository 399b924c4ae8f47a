# shellcheck shell=bash
# Puts these scripts and values where the unit that changes the host finds them.
source scripts/host/progress.sh

stage() {
  mkdir -p "$STATE"
  chmod 700 "$STATE"
  rm -rf "$WANTED"
  mkdir "$WANTED"
  cp --recursive scripts values "$WANTED"
  local unit=/etc/systemd/system/$CHANGE_UNIT
  if ! cmp --silent scripts/host/files/plimsoll-change.service "$unit"; then
    install --mode=644 scripts/host/files/plimsoll-change.service "$unit"
    systemctl --quiet enable "$CHANGE_UNIT"
  fi
  sync --file-system "$WANTED"
}
