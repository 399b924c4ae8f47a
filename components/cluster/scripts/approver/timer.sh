#!/usr/bin/env bash
# What plimsoll-approver.service runs: a pass for each cluster that this host administers.
source scripts/lib.sh

status=0
for cluster in clusters/*/; do
  (cd "$cluster" && PATH=$(value path) timeout 300 bash scripts/approver/approve.sh >/dev/null) || status=1
done
exit "$status"
