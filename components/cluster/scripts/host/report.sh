#!/usr/bin/env bash
# Waits until the node works, and prints what it measures there.
source scripts/host/host.sh

if [[ ! -e $APPLIED/values/baseline || $(<"$APPLIED/values/baseline") != "$(value baseline)" ]]; then
  fail "$(node_name) was reinstalled or changed by another run during this one. Change revision to start again."
fi
plimsoll-node verify
plimsoll-node facts
