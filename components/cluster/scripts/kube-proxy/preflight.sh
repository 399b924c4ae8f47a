# shellcheck shell=bash disable=SC2154 # The scripts of this folder share their variables.
# Names every obstacle at once. Changes nothing.
source scripts/kube-proxy/plan.sh

obstacles=()

# Usage: preflight forward|back
preflight() {
  daemonset_names=" $(kubectl get daemonsets --all-namespaces --output='jsonpath={.items[*].metadata.name}') "
  if [[ -z $stock_volume ]]; then
    local why="This component moves only kubeadm's: the DaemonSet and ConfigMap kube-system/kube-proxy, read with --config."
    [[ -s stock.json ]] || ! runs cilium || why="Cilium does its work here, so there is nothing to move. Remove this component."
    obstacles+=("The cluster has no kube-proxy as kubeadm installs it. $why")
  else
    plan "$1"
    find_affected
    check_nodes
    if [[ $1 == forward ]]; then
      check_version
      check_pools
    fi
  fi
  ((${#obstacles[@]} == 0)) || fail "kube-proxy was not changed:$(printf '\n  - %s' "${obstacles[@]}")"
}

runs() { [[ $daemonset_names == *" $1 "* ]]; }
runs_calico() { runs calico-node || runs canal; }

check_nodes() {
  local node name
  local -A uses=()
  for node in "${nodes[@]}"; do uses[=${host_name[$node]}]+=x; done
  for node in "${affected[@]}"; do
    name=${host_name[$node]}
    [[ ${is_ready[$node]} == True ]] ||
      obstacles+=("$node is not Ready, so its proxy cannot be replaced. Repair the node, or delete it.")
    [[ -n $name && ${uses[=$name]} == x ]] ||
      obstacles+=("$node needs a label kubernetes.io/hostname of its own, which is what keeps two proxies off one node.")
    if [[ $direction == forward ]] && ends_on_nftables "$node" && is_kernel_before "$node" 5 13; then
      obstacles+=("$node runs Linux ${kernel[$node]}, and nftables mode needs 5.13. Upgrade it, or choose pools without it.")
    fi
  done
}

check_version() {
  # An image with no version in its tag is tried on the first node, which goes back if it fails.
  [[ $stock_image =~ :v?(1\.([0-9]+)\.[0-9]+) ]] || return 0
  local version=${BASH_REMATCH[1]} minor=${BASH_REMATCH[2]} gate expected
  gate=$(from_config 'jsonpath={.featureGates.NFTablesProxyMode}')
  if ((minor < 29)) || [[ $gate == false ]] || { ((minor < 31)) && [[ $gate != true ]]; }; then
    obstacles+=("kube-proxy $version does not have nftables mode turned on. It is on from 1.31, unless the configuration \
in the ConfigMap kube-system/kube-proxy sets the feature gate NFTablesProxyMode to false.")
  fi
  expected=$(value version)
  printf '%s\n' "${expected#v}" "$version" | sort --version-sort --check=quiet ||
    obstacles+=("version is $expected, but kubeadm's kube-proxy is still $version. Upgrade the control plane first: \
make this component depend on it.")
}

check_pools() {
  ((${#pools[@]})) || return 0
  local label known name
  label=$(value poolLabel)
  # A pool that scales itself may have no node just now.
  known=$(system get configmaps --selector=plimsoll/pool-id --output="jsonpath={.items[*].metadata.labels.${label//./\\.}}")
  [[ $label != "${record[label]}" ]] || known+=" ${record[pools]}"
  read -ra known <<<"$known ${pool[*]}"
  for name in "${pools[@]}"; do
    contains "$name" "${known[@]}" || obstacles+=("No node has the label $label=$name. Correct pools, or make this \
component depend on that pool. The cluster has: $(printf '%s\n' "${known[@]:-none}" | sort -u | paste -s -d ' ').")
  done
  if runs_calico && [[ $(mode_in "$original") != nftables ]]; then
    obstacles+=("Calico's data plane must match kube-proxy's mode, and is set for the whole cluster. Leave pools out.")
  fi
}
