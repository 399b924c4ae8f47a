# shellcheck shell=bash
# The plimsoll-node command, and the unit through which a pool resets a worker that it has removed.

LEAVE_UNIT=plimsoll-leave.service

program_files() {
  "$1" /usr/local/sbin/plimsoll-node scripts/host/files/plimsoll-node.sh 755
  "$1" "/etc/systemd/system/$LEAVE_UNIT" "$(only_with resets-on-removal scripts/host/files/plimsoll-leave.service)"
}

program_drift() { if has_value resets-on-removal && is_joined; then unit_drift "$LEAVE_UNIT"; fi; }

program_apply() {
  program_files put_file
  program_restore
}

program_restore() { sync_unit "$LEAVE_UNIT"; }
