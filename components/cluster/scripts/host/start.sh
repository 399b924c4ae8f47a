#!/usr/bin/env bash
# Begins to bring this host to its settings, and follows that as far as one connection can.
source scripts/host/follow.sh
source scripts/host/stage.sh

if is_under_way; then
  say "An earlier run's change is still under way."
  watch_change
  if [[ $(<"$WANTED/values/baseline") == "$(value baseline)" ]] && ! is_marked reported; then
    fail_if_change_failed
    exit
  fi
  ! is_under_way || fail "That change needs a new connection to end. Run \`pulumi up\` again in a few minutes."
fi

if has_value on-the-way; then
  installed=$(kubelet --version)
  if is_at_least "${installed##* v}" "$(value version)"; then exit; fi
fi

stage
begin_change
watch_change
fail_if_change_failed
