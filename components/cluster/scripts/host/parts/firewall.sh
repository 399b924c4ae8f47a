# shellcheck shell=bash
# Filters what reaches the host, in a table of its own: kube-proxy's and the network plugin's are never touched.

FIREWALL_RULES=/etc/plimsoll/firewall.nft
FIREWALL_UNIT=plimsoll-firewall.service
FIREWALL_TRIAL_SECONDS=90

firewall_files() {
  "$1" "$FIREWALL_RULES" values/firewall.nft
  "$1" "/etc/systemd/system/$FIREWALL_UNIT" "$(only_with firewall.nft scripts/host/files/plimsoll-firewall.service)"
}

firewall_drift() {
  has_value firewall.nft || return 0
  unit_drift "$FIREWALL_UNIT"
  # The unit lists the table as it has loaded it.
  if [[ ! -e /run/plimsoll-firewall || $(nft --stateless list table inet plimsoll 2>&1) != "$(</run/plimsoll-firewall)" ]]; then
    echo "The firewall's live rules differ."
  fi
}

# The rules are on trial until a new SSH connection has come through them, and are not on disk before.
try_firewall() {
  quietly nft --file values/firewall.nft
  if has_value unattended; then return; fi
  say "The firewall is on trial for $FIREWALL_TRIAL_SECONDS s."
  rm -f "$CHANGE/reconnected"
  set_state reconnect
  wait_until "$FIREWALL_TRIAL_SECONDS" is_marked reconnected ||
    fail "No SSH connection came through the new firewall, so it is undone. Add the address that Pulumi or the" \
      "bastion connects from to firewall.sshFrom."
  set_state running
}

firewall_apply() {
  if has_value firewall.nft; then
    require_packages nftables
    try_firewall
  fi
  firewall_files put_file
  firewall_restore
}

firewall_restore() {
  sync_unit "$FIREWALL_UNIT"
  [[ -e $FIREWALL_RULES ]] || nft delete table inet plimsoll 2>/dev/null || true
}
