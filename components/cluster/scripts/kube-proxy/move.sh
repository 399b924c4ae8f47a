#!/usr/bin/env bash
# Moves the chosen nodes to nftables, and the others back.
source scripts/kube-proxy/converge.sh

open_record
read_stock
converge forward
