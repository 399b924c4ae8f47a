# shellcheck shell=bash
# containerd 2 with the systemd cgroup driver. Our settings are a drop-in, so that others', such as a GPU's, stay.

CONTAINERD_CONFIG=/etc/containerd/config.toml
CONTAINERD_DROP_IN=/etc/containerd/conf.d/99-plimsoll.toml

cri() { crictl --runtime-endpoint="$CRI_SOCKET" --timeout="$(value timeout)s" "$@"; }

has_systemd_driver() {
  [[ $(cri info --output=go-template --template='{{.config.containerd.runtimes.runc.options.SystemdCgroup}}' 2>/dev/null) == true ]]
}

pause_image() {
  if has_value pause-image; then
    value pause-image
  else
    kubeadm config images list --kubernetes-version="$(value version)" --image-repository="$(value image-repository)" 2>/dev/null |
      grep /pause:
  fi
}

# The mode is the host's own business, and is never changed.
has_selinux() { has_command getenforce && [[ $(getenforce) != Disabled ]]; }

render_containerd_drop_in() {
  local image selinux=false
  image=$(pause_image) || return
  if has_selinux; then selinux=true; fi
  # shellcheck disable=SC2059 # The template is ours.
  printf "$(<scripts/host/files/containerd-drop-in.toml)\n" "$image" "$selinux"
}

containerd_files() {
  "$1" "$CONTAINERD_CONFIG" scripts/host/files/containerd.toml
  # Asking kubeadm takes a while, and the answer holds for these values.
  [[ -s containerd-drop-in.toml ]] || render_containerd_drop_in >containerd-drop-in.toml || true
  "$1" "$CONTAINERD_DROP_IN" containerd-drop-in.toml
}

containerd_drift() {
  local unit
  package_drift containerd.io "$(value containerd-version)"
  unit=$(unit_drift containerd.service "$CONTAINERD_CONFIG" /etc/containerd/conf.d/*.toml "$COMPANY_CAS")
  if [[ $unit ]]; then echo "$unit"; else has_systemd_driver || echo "containerd does not use the systemd cgroup driver."; fi
}

fetch_containerd() {
  [[ $(package_drift containerd.io "$(value containerd-version)") ]] || return 0
  fetch_package containerd.io "$(value containerd-version)"
  # It replaces the system's own.
  keep_installed containerd
  keep_installed runc
}

# A node's mirrors and runtimes stay in force. A plain host's file is often the package's, which turns Kubernetes off.
set_aside_earlier_config() {
  [[ -e $CONTAINERD_CONFIG ]] && ! grep --quiet Plimsoll "$CONTAINERD_CONFIG" || return 0
  if is_joined; then
    put_file /etc/containerd/conf.d/00-adopted.toml "$CONTAINERD_CONFIG" 600
  else
    put_file "$CONTAINERD_CONFIG.before-plimsoll" "$CONTAINERD_CONFIG" 600
  fi
}

containerd_apply() {
  local name image
  if is_joined && systemctl --quiet is-active containerd && ! has_systemd_driver; then mark driver-changed; fi
  save_file "$CONTAINERD_CONFIG"
  set_aside_earlier_config
  if is_marked fetched-containerd.io; then
    for name in containerd runc; do remember "packages/$name" "$(installed_version "$name")"; done
    install_fetched containerd.io
  fi
  containerd_files put_file
  start_unit containerd.service

  # Running pods do not need it, so nothing else would show that new ones cannot start.
  image=$(pause_image)
  cri inspecti "$image" >/dev/null 2>&1 || (quietly cri pull "$image") ||
    fail "The host cannot pull $image. Set cluster.imageMirror or pauseImage, and caCertificates if the registry needs them."
}

containerd_restore() { if has_command containerd; then start_unit containerd.service; fi; }
