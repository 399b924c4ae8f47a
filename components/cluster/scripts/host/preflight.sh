#!/usr/bin/env bash
# Names every obstacle to making this host a node, or else prints what later steps need to know. It changes nothing.
source scripts/host/host.sh

obstacles=()
obstacle() { obstacles+=("  - $*"); }

check_system() {
  local floor kernel
  case $OS_ID in
    debian) floor=12 ;;
    ubuntu) floor=22.04 ;;
    *) floor=9 ;;
  esac
  if [[ ! $FAMILY ]] || ! is_at_least "$OS_VERSION" "$floor"; then
    obstacle "It runs $OS_NAME. Use Debian 12, Ubuntu 22.04, a system of the RHEL 9 family, or a later one."
  fi
  has_command systemctl || obstacle "It has no systemd."
  [[ -s /etc/machine-id ]] || obstacle "It has no /etc/machine-id, by which a pool knows its nodes. Run systemd-machine-id-setup."

  kernel=$(uname -r)
  is_at_least "$kernel" 5.13 || obstacle "Its kernel is $kernel, and kube-proxy's nftables mode needs 5.13. Boot a later one."
  if ! is_cgroup_v2 && ! has_command update-grub && ! has_command grubby; then
    obstacle "It runs cgroup v1 and has no GRUB to change that. Boot it with systemd.unified_cgroup_hierarchy=1."
  fi
}

check_modules() {
  local modules module
  read_list modules modules
  for module in "${modules[@]}"; do
    [[ -d /sys/module/${module//-/_} ]] || modprobe --dry-run --quiet "$module" ||
      obstacle "Its kernel lacks the module $module. Install it: the RHEL family has many in kernel-modules-extra."
  done
}

check_name() {
  local name wanted part='[a-z0-9]([-a-z0-9]*[a-z0-9])?'
  name=$(node_name) wanted=$(value node-name)
  if [[ ! $name =~ ^$part(\.$part)*$ || ${#name} -gt 63 || ${name%%.*} == localhost ]]; then
    obstacle "Its host name, ${name@Q}, cannot name a Node. Change it, or set the host's nodeName."
  elif [[ $wanted && $wanted != "$name" ]]; then
    obstacle "It is already joined as $name, and a Node cannot be renamed. Remove the host's nodeName."
  fi
}

check_role() {
  if is_control_plane && ! has_value control-plane; then
    obstacle "It runs the control plane. Move it from this pool to a ControlPlaneBaseline."
  fi
}

check_programs() {
  local program path
  for program in kubelet kubeadm containerd runc; do
    for path in /usr/local/{bin,sbin}/"$program"; do
      [[ ! -e $path ]] || obstacle "$path would run in place of the pinned package. Drain the node and remove that copy and its unit."
    done
  done
}

check_kubelet() {
  local version socket drop_ins
  if has_command kubelet; then
    version=$(kubelet --version)
    version=${version##* v}
    if (($(minor_of "$version") > $(minor_of "$(value version)"))); then
      obstacle "Its kubelet is $version, and a node cannot go back to an earlier minor. Raise version, or use a new host."
    fi
  fi
  socket=$(kubelet_flag container-runtime-endpoint)
  socket=${socket:-$(sed -n 's/^containerRuntimeEndpoint: *//p' /var/lib/kubelet/instance-config.yaml 2>/dev/null || true)}
  [[ ! $socket || $socket == *containerd.sock* ]] || obstacle "Its runtime is $socket, not containerd. Join a new host in its place."
  drop_ins=$(kubelet_flag config-dir)
  if [[ $drop_ins && ${drop_ins%/} != "$KUBELET_DROP_INS" ]]; then
    obstacle "Its kubelet reads drop-ins from $drop_ins. Move them to $KUBELET_DROP_INS and remove --config-dir."
  fi
}

check_static_pods() {
  local folder file found
  (($(minor_of "$(value version)") >= 34)) || return 0
  folder=$(sed -n 's/^staticPodPath: *//p' /var/lib/kubelet/config.yaml 2>/dev/null | tr --delete "\"'" || true)
  for file in "${folder:-/etc/kubernetes/manifests}"{,/*}; do
    [[ -f $file ]] || continue
    found=$(awk -f scripts/host/api-references.awk "$file" | sort --unique)
    [[ ! $found ]] || obstacle "The static pod $file names API objects (${found//$'\n'/, }), so the kubelet would" \
      "discard it. Use files through hostPath, or a DaemonSet."
  done
}

# Its rules may be just right, so it is no obstacle.
warn_of_firewalld() {
  systemctl --quiet is-active firewalld 2>/dev/null || return 0
  say "$(value host) runs firewalld, which Plimsoll leaves alone. It must let in the kubelet's port, 10250, and the pods' network."
}

print_findings() {
  # New at each run, so that every later step runs again whenever this one has.
  echo "run $(</proc/sys/kernel/random/uuid)"
  echo "node $(node_name)"
  echo "machine $(</etc/machine-id)"
  if is_joined; then echo "joined true"; fi
  if has_user_namespaces; then echo "user-namespaces true"; fi
  if has_command ip; then
    # kube-proxy's IPVS mode gives the host every Service's address.
    ip -oneline address show scope global | awk '$2 != "kube-ipvs0" { sub("/.*", "", $4); print "address", $4 }'
  fi
}

check_system
check_modules
check_name
check_role
check_programs
if is_joined; then check_kubelet; fi
check_static_pods
((${#obstacles[@]} == 0)) || fail "$(printf '%s\n' "The host $(value host) was not changed, because:" "${obstacles[@]}")"
warn_of_firewalld
print_findings
