# shellcheck shell=bash
# What parts ask of systemd.

# Usage: unit_drift UNIT FILE...
# The files are those that it reads when it starts.
unit_drift() {
  local key text file
  local -A unit
  while IFS='=' read -r key text; do unit[$key]=$text; done < <(
    TZ=UTC systemctl show --property=ActiveState,UnitFileState,ActiveEnterTimestamp "$1"
  )
  [[ ${unit[UnitFileState]-} == enabled ]] || echo "$1 does not start at boot."
  if [[ ${unit[ActiveState]-} != active ]]; then
    echo "$1 is not running."
    return
  fi
  for file in "${@:2}"; do
    if [[ -e $file ]] && (($(stat --format=%Y "$file") > $(date --date="${unit[ActiveEnterTimestamp]}" +%s))); then
      echo "$1 has not read the present $file."
    fi
  done
}

start_unit() {
  [[ $(systemctl is-enabled "$1" || true) == enabled ]] || systemctl --quiet enable "$1"
  systemctl restart "$1" || fail_with_journal "$1" "$1 did not start."
}

# For a unit of ours: it runs if its file is there, and not otherwise.
sync_unit() {
  if [[ -e /etc/systemd/system/$1 ]]; then
    systemctl daemon-reload
    start_unit "$1"
  else
    systemctl stop "$1" 2>/dev/null || true
    rm -f "/etc/systemd/system/multi-user.target.wants/$1"
    systemctl daemon-reload
  fi
}

# Usage: fail_with_journal UNIT MESSAGE
fail_with_journal() {
  journalctl --unit="$1" --boot --lines=8 --output=cat --no-pager | cut --characters=-600 | without_tokens >&2 || true
  fail "$2"
}
