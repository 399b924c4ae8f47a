#!/usr/bin/env bash
# Follows a change to its end, and joins the host to the cluster if it is not a node yet.
source scripts/host/follow.sh

resume_change
! is_under_way || fail "The change needs a new connection to go on. Run \`pulumi up\` again now."
if has_value on-the-way || is_joined; then exit; fi
[[ $(value token) ]] || fail "$(node_name) has left the cluster since it was inspected. Change revision to join it again."

# In memory, and gone once the host has joined.
systemctl stop plimsoll-join.service 2>/dev/null || true
mkdir -p /run/plimsoll-join
chmod 700 /run/plimsoll-join
cp values/{token,join.json,discovery.json} /run/plimsoll-join/

status=0
plimsoll-node join || status=$?
if ((status != TOKEN_REFUSED)); then
  rm -rf /run/plimsoll-join
  exit "$status"
fi
# This run retries an old one, whose token has expired. The next step mints it again while the host keeps asking.
systemd-run --quiet --collect --unit=plimsoll-join --property=Restart=on-failure --property=RestartSec=10 \
  /usr/local/sbin/plimsoll-node join
