#!/usr/bin/env bash
# Changes nothing. Names every obstacle on this control-plane host, or prints "NODE CLUSTER_ID".
source scripts/control-plane/change.sh
source scripts/control-plane/snapshot-checks.sh

# Leaves those of the listed versions that are still to come in `upgrades`.
explain_versions() {
  local running version versions previous
  running=$(version_at "$ENDPOINT")
  read_list versions versions
  previous=$running
  for version in "${versions[@]}"; do
    is_older "$previous" "$version" || continue
    if (($(minor_of "$version") > $(minor_of "$previous") + 1)); then
      echo "kubeadm cannot go from $previous to $version: it takes one minor version at a time. List a release of each minor version between them."
    fi
    echo "$version" >>upgrades
    previous=$version
  done
  if ((${#versions[@]})) && (($(minor_of "${versions[-1]}") < $(minor_of "$running"))); then
    echo "The API server runs $running, and cannot go back to ${versions[-1]}. Ask for $running or later."
  fi
  if is_wanted_flag encryption-provider-config && is_older "$running" 1.34; then echo "The API server runs $running. $NEEDS_1_34"; fi
}

# `others` has a line "HOST NODE CLUSTER_ID" for each of the other hosts.
explain_uncovered_servers() {
  local host node cluster
  local -A host_of=([$OWN_NODE]=$(value host))
  while read -r host node cluster; do
    if [[ $cluster != "$CLUSTER" ]]; then
      echo "hosts.$host and hosts.$(value host) belong to different clusters."
    elif [[ ${host_of[$node]:-} ]]; then
      echo "hosts.$host and hosts.${host_of[$node]} are the same machine, the Node $node."
    else
      host_of[$node]=$host
    fi
  done <values/others
  for node in "${!SERVERS[@]}"; do
    [[ ${host_of[$node]:-} ]] || echo "hosts leaves out the control-plane Node $node, but upgrades and keys must reach every API server. Add it, or delete the Node if it is gone for good."
  done
}

find_own_node() {
  read_servers || return 1
  for OWN_NODE in "${!SERVERS[@]}"; do [[ ${SERVERS[$OWN_NODE]} != "$ENDPOINT" ]] || return 0; done
  return 1
}

explain_cluster() {
  explain_versions
  if observe "$ENDPOINT"; then explain_unloaded_keys; fi
  CLUSTER=$(api get namespace kube-system --output=jsonpath='{.metadata.uid}')
  if ! wait_until "$PATIENCE" find_own_node; then
    echo "This host's API server has no mirror pod in kube-system, so its kubelet is not working. See journalctl --unit kubelet."
  elif has_value others; then
    explain_uncovered_servers
  fi

  if ! read_kubeadm_config 2>/dev/null; then
    echo "ConfigMap kube-system/kubeadm-config has no ClusterConfiguration. Upload it with \`kubeadm init phase upload-config kubeadm\`."
    return
  fi
  explain_uneditable_config
  [[ -e upgrades ]] || return 0
  explain_dropped_settings
  if has_value snapshot-folder && ! has_value taken-elsewhere; then
    explain_absent_etcd
    if [[ -f $ETCD_MANIFEST ]]; then explain_lack_of_room "$(wc -l <upgrades)"; fi
  fi
}

explain_host() {
  local file command
  for file in "$MANIFEST" "$KUBECONFIG"; do
    [[ -f $file ]] || echo "This is not a kubeadm control-plane host: it has no $file."
  done
  for command in kubeadm kubectl systemd-run flock awk; do has_command "$command" || echo "It has no $command. Install it."; done
  if [[ -f $ETCD_MANIFEST ]]; then explain_unhealthy_etcd; fi
  [[ -f $MANIFEST && -f $KUBECONFIG ]] && has_command kubectl || return 0

  if ! read_manifest 2>/dev/null; then
    echo "$MANIFEST is not a manifest that kubeadm wrote."
  elif wait_until "$PATIENCE" is_ready "$ENDPOINT"; then
    explain_cluster
  else
    echo "The API server at $ENDPOINT is not ready: $(ask "$ENDPOINT" /readyz 2>&1 | tail -n 1 | cut -c 1-600)"
    if [[ -d $CHANGE ]]; then echo "A change of it was cut short. End that with: bash $CHANGE/scripts/control-plane/transaction.sh"; fi
  fi
}

PATIENCE=$((TIMEOUT < 60 ? TIMEOUT : 60))
explain_host >obstacles
if grep --quiet . obstacles; then
  fail "The control-plane host $(value host) is not ready for this. Nothing was changed."$'\n'"$(sed -n 's/^./  - &/p' obstacles)"
fi
echo "$OWN_NODE $CLUSTER"
