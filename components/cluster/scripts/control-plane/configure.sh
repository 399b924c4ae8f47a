#!/usr/bin/env bash
# Gives this host's API server its audit settings, and the listed keys to read with, in one restart.
source scripts/control-plane/change.sh

begin_step
if has_value audit-policy; then cp values/audit-policy new/audit-policy.yaml; fi
if has_value keys; then
  source scripts/control-plane/add-keys.sh
  stage_listed_keys
fi
is_unchanged || change_api_server "load its audit and encryption settings"
