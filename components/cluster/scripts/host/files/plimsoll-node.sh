#!/usr/bin/env bash
# Written by Plimsoll. Runs the scripts that last changed this host.
cd /var/lib/plimsoll/node/applied 2>/dev/null || cd /var/lib/plimsoll/node/wanted || exit
exec bash scripts/host/program.sh "$@"
