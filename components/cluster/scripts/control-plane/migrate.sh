#!/usr/bin/env bash
# Writes every encrypted resource again with the first listed key, unless that has been done.
source scripts/control-plane/migration.sh

begin_step
read_keys
migrate
