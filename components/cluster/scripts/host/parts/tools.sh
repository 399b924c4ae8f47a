# shellcheck shell=bash
# Programs that no pod depends on, and the pins that keep a system update away from all of ours.

PINNED_PACKAGES=(kubeadm kubectl cri-tools kubelet kubernetes-cni containerd.io)

tools_drift() {
  package_drift kubeadm "$(value version)"
  package_drift kubectl "$(value version)"
  package_drift cri-tools
}

tools_apply() {
  require_packages ca-certificates "${TOOL_PACKAGES[@]}"
  fetch_package kubeadm "$(value version)"
  fetch_package kubectl "$(value version)"
  fetch_package cri-tools
  install_fetched kubeadm kubectl cri-tools
}

# Before the drain, so that a repository's fault costs no downtime.
fetch_node_packages() {
  fetch_containerd
  fetch_kubelet
}

holds_drift() {
  local held name
  mapfile -t held < <(held_packages)
  for name in "${PINNED_PACKAGES[@]}"; do contains "$name" "${held[@]}" || echo "$name is not pinned."; done
}

holds_apply() {
  require_packages "${TOOL_PACKAGES[@]}"
  hold_packages "${PINNED_PACKAGES[@]}"
}
