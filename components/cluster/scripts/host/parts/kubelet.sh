# shellcheck shell=bash
# kubeadm rewrites the kubelet's main file and the package owns its unit, so our settings are a drop-in to each.

KUBELET_SETTINGS=$KUBELET_DROP_INS/50-plimsoll.conf
KUBELET_FLAGS=/etc/systemd/system/kubelet.service.d/50-plimsoll.conf

kubelet_files() {
  "$1" "$KUBELET_SETTINGS" values/kubelet.json 600
  "$1" "$KUBELET_FLAGS" values/kubelet-unit.conf 600
}

cluster_configuration() {
  kubectl --kubeconfig=/etc/kubernetes/admin.conf get configmap kubeadm-config --namespace=kube-system --request-timeout=30s \
    --output=jsonpath='{.data.ClusterConfiguration}'
}

# The version that `kubeadm upgrade apply` last reached.
cluster_version() { cluster_configuration | sed --quiet --regexp-extended 's/^kubernetesVersion: *"?v?([0-9.]+).*/\1/p'; }

is_control_plane_behind() {
  local reached
  is_control_plane || return 1
  grep --quiet --extended-regexp "image: .*:v$(value version)([@\"]|$)" "$API_SERVER_MANIFEST" || return 0
  # A restored snapshot takes that record and the add-ons back, but not the static pods.
  reached=$(cluster_version 2>/dev/null) && [[ $reached ]] && ! is_at_least "$reached" "$(value version)"
}

kubelet_drift() {
  local node
  package_drift kubelet "$(value version)"
  package_drift kubernetes-cni
  is_joined || return 0
  unit_drift kubelet.service "$KUBELET_DROP_INS"/*.conf "$KUBELET_FLAGS"
  if is_control_plane_behind; then echo "The control plane is not at $(value version)."; fi
  if node=$(as_node get node "$(node_name)" --ignore-not-found --output=name 2>/dev/null) && [[ ! $node ]]; then
    echo "The Node is not registered."
  fi
}

fetch_kubelet() {
  [[ $(package_drift kubelet "$(value version)")$(package_drift kubernetes-cni) ]] || return 0
  fetch_package kubelet "$(value version)"
  fetch_package kubernetes-cni
}

is_cluster_at_version() {
  local reached
  reached=$(cluster_version) || fail "Cannot read kubeadm's configuration."
  [[ $reached == "$(value version)" ]]
}

# With dns.disabled an upgrade leaves CoreDNS alone, yet kubeadm checks it, and fails if there is none.
checks_that_do_not_apply() {
  local disabled
  disabled=$(cluster_configuration | kubectl patch --local --filename=- --type=merge --patch='{}' --output=jsonpath='{.dns.disabled}')
  # Beside "all", kubeadm refuses any other name.
  if [[ $disabled == true ]] && ! grep --quiet --ignore-case '"all"' values/upgrade.json; then
    echo CoreDNSUnsupportedPlugins,CoreDNSMigration
  fi
}

upgrade_with_kubeadm() {
  local file ignored
  for file in config.yaml instance-config.yaml kubeadm-flags.env; do save_file "/var/lib/kubelet/$file"; done
  wait_for_api_server
  if is_control_plane && ! is_cluster_at_version; then
    say "Upgrading the cluster to $(value version)."
    ignored=$(checks_that_do_not_apply)
    quietly kubeadm upgrade apply --yes --config=values/upgrade.json --ignore-preflight-errors="$ignored"
  else
    say "Upgrading the node to $(value version)."
    quietly kubeadm upgrade node --config=values/upgrade.json
  fi
  if is_control_plane; then mark control-plane-upgraded; fi
}

kubelet_apply() {
  if is_joined && { [[ $(package_drift kubelet "$(value version)") ]] || is_control_plane_behind; }; then upgrade_with_kubeadm; fi
  if is_marked fetched-kubelet; then install_fetched kubelet kubernetes-cni; fi
  kubelet_files put_file
  systemctl daemon-reload
  if is_joined; then
    start_unit kubelet.service
    wait_for_heartbeat
  else
    # It has nothing to do before the join, and would only fail over and over.
    systemctl --quiet enable kubelet.service
    systemctl stop kubelet.service
  fi
}

kubelet_restore() { if is_joined; then start_unit kubelet.service; fi; }
