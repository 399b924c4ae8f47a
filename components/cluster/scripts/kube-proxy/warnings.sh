# shellcheck shell=bash disable=SC2154 # The scripts of this folder share their variables.
# What this cluster in particular will notice of a change of mode.
source scripts/kube-proxy/preflight.sh

warn() { say "Warning: $*"; }

warn_of_changes() {
  local node leaving=() returning=()
  for node in "${affected[@]}"; do
    if [[ $(mode_of "${running[$node]}") == nftables ]]; then
      ends_on_nftables "$node" || returning+=("$node")
    elif ends_on_nftables "$node"; then
      leaving+=("$node")
    fi
  done
  if ((${#returning[@]})) && runs_calico; then
    warn "Calico's data plane must match kube-proxy's mode. Set it back to iptables when this run ends."
  fi
  ((${#leaving[@]})) || return 0
  warn_of_node_ports
  warn_of_settings "${leaving[@]}"
  warn_of_network_plugin
}

warn_of_node_ports() {
  local listing services shown
  listing=$(kubectl get services --all-namespaces --output=go-template='{{range .items}}
    {{- if .spec.ports}}{{if (index .spec.ports 0).nodePort}}{{.metadata.namespace}}/{{.metadata.name}} {{end}}{{end}}{{end}}')
  read -ra services <<<"$listing"
  ((${#services[@]})) || return 0
  shown=${services[*]:0:10}
  ((${#services[@]} <= 10)) || shown+=" and $((${#services[@]} - 10)) more"
  warn "These Services have NodePorts, for which kube-proxy will no longer open a host's firewall: $shown."
  [[ $copy_settings != *'"nodePortAddresses":null'* && $copy_settings != *'"nodePortAddresses":[]'* ]] ||
    warn "They will answer only on each node's primary addresses. List any others in nodePortAddresses."
  [[ $(mode_in "$original") != iptables || $(from_config 'jsonpath={.iptables.localhostNodePorts}') == false ]] ||
    warn "They answer on 127.0.0.1 today, and will not. The metric \
kubeproxy_iptables_localhost_nodeports_accepted_packets_total counts that traffic."
}

warn_of_settings() {
  local fields scheduler excluded liberal node old=()
  fields=$(from_config 'jsonpath={.ipvs.scheduler}|{.ipvs.excludeCIDRs[*]}|{.conntrack.tcpBeLiberal}')
  IFS='|' read -r scheduler excluded liberal <<<"$fields"
  if [[ $(mode_in "$original") == ipvs ]]; then
    warn "The IPVS scheduler ${scheduler:-rr} gives way to a random choice of backend, and open connections through IPVS are cut."
    [[ -z $excluded ]] ||
      warn "kube-proxy in nftables mode deletes every IPVS virtual server when it starts, those in $excluded too."
    return
  fi
  for node; do ! is_kernel_before "$node" 6 1 || old+=("$node"); done
  [[ ${#old[@]} == 0 || $liberal == true ]] ||
    warn "Linux before 6.1 can reset long connections to Services unless kube-proxy sets conntrack.tcpBeLiberal: ${old[*]}."
}

warn_of_network_plugin() {
  ! runs_calico || warn "Calico's data plane must match kube-proxy's mode. Set it to nftables when this run ends."
  ! runs kube-flannel-ds || warn "Flannel keeps its own rules in iptables unless its EnableNFTables is set."
  ! runs cilium || warn "Cilium runs beside kube-proxy. Check that its version supports nftables mode."
}
