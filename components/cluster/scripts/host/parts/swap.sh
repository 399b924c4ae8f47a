# shellcheck shell=bash
# Editing fstab is not enough, because systemd also finds swap partitions and units by itself.

SWAP_TARGET=/etc/systemd/system/swap.target

swap_drift() {
  local lines
  if has_value keep-swap; then return; fi
  mapfile -t lines </proc/swaps
  ((${#lines[@]} <= 1)) || echo "Swap is on."
  [[ $SWAP_TARGET -ef /dev/null ]] || echo "Swap may come on at boot."
}

swap_apply() {
  save_file "$SWAP_TARGET"
  ln --symbolic --force /dev/null "$SWAP_TARGET"
  if [[ -e /etc/fstab ]]; then
    save_file /etc/fstab
    sed --in-place --regexp-extended 's/^\s*[^#[:space:]]\S*\s+\S+\s+swap(\s|$)/# Plimsoll: &/' /etc/fstab
  fi
  quietly swapoff --all
}

swap_restore() {
  swapon --all
  systemctl start swap.target 2>/dev/null || true
}
