#!/usr/bin/env bash
# Puts back the packages, files and live settings that a failed change found.
source scripts/host/parts.sh
source scripts/host/drain.sh
source scripts/host/verify.sh

if [[ -d $UNDO ]] && ! is_marked restored; then
  say "Going back to the earlier packages and configuration."
  # First, since nobody can log in to help while it stands.
  if was_touched firewall; then
    firewall_files restore_file
    firewall_restore
  fi
  restore_packages
  restore_files
  # The earlier packages have brought their own modes back.
  if [[ -d $APPLIED ]]; then permissions_apply; fi
  systemctl daemon-reload
  for part in "${PARTS[@]}"; do
    if [[ $part != firewall ]] && was_touched "$part"; then call_if_defined "${part}_restore"; fi
  done
  mark restored
fi
if is_marked rebooted; then reboot_once rebooted-back "to return to its earlier boot settings"; fi
forget_earlier_state

if is_joined && is_cordoned_by_us; then
  if is_marked drained; then
    say "It stays cordoned until it is seen to work."
    installed=$(kubelet --version)
    verify_node "${installed##* v}"
  fi
  uncordon
fi
say "$(node_name) is as it was before."
if is_marked control-plane-upgraded; then say "Its control plane stays at $(value version), since kubeadm cannot go back."; fi
