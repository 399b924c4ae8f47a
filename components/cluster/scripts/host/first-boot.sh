#!/usr/bin/env bash
# Run by cloud-init. The change goes on in its unit, and ends by joining the cluster.
source scripts/host/stage.sh

bash scripts/host/preflight.sh >/dev/null
stage
begin_change
