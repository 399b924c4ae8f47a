# shellcheck shell=bash
# Shows a change as it goes. The change does not depend on this: it carries on if the connection is cut.
source scripts/host/progress.sh

show_new_lines() {
  local shown=0 lines
  if is_marked shown; then shown=$(<"$CHANGE/shown"); fi
  # A power cut can leave it empty.
  mapfile -t -s "${shown:-0}" lines <"$CHANGE/log"
  ((${#lines[@]} > 0)) || return 0
  say "$(printf '%s\n' "${lines[@]}")"
  echo $((shown + ${#lines[@]})) >"$CHANGE/shown"
}

needs_new_connection() {
  local now
  now=$(state)
  [[ $now == "rebooting $(boot_id)" ]] || { [[ $now == reconnect ]] && ! is_marked reconnected; }
}

# Returns when the change has ended, or cannot be followed on this connection.
watch_change() {
  local following next_check=$((SECONDS + 20))
  if [[ $(state) == reconnect ]]; then mark reconnected; fi
  # A reboot waits for this lock, so that it does not cut the connection.
  exec {following}>"$STATE/following"
  flock --shared "$following"
  while is_under_way && ! needs_new_connection; do
    show_new_lines
    sleep 1
    ((SECONDS >= next_check)) || continue
    # In case somebody stopped it.
    systemctl start --no-block "$CHANGE_UNIT" 2>/dev/null || true
    next_check=$((SECONDS + 20))
  done
  show_new_lines
}

fail_if_change_failed() {
  is_marked going-back || return 0
  mark reported
  if is_under_way; then say "It finishes going back by itself after the reboot. $CHANGE/log tells how that ends."; fi
  fail "The change to $(node_name) failed, so the rollout stops here."
}

# Follows the change that an earlier step began. Pulumi retries only the step that failed, so this may have to begin again.
resume_change() {
  # The step that began it was passed over, or another run has been here since.
  [[ -e $WANTED/values/baseline && $(<"$WANTED/values/baseline") == "$(value baseline)" ]] || return 0
  if is_marked reported; then
    watch_change
    is_under_way || begin_change
  fi
  watch_change
  fail_if_change_failed
}
