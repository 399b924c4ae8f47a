#!/usr/bin/env bash
# Follows a change on a new connection: after a reboot, or through a new firewall.
source scripts/host/follow.sh

resume_change
