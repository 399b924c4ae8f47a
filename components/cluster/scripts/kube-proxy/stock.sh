# shellcheck shell=bash disable=SC2034 # Other scripts read what this one sets.
# kubeadm's own kube-proxy, and the settings that differ between modes. Settings are a JSON merge patch for its configuration.
source scripts/kube-proxy/record.sh

STOCK=kube-proxy

# Usage: patched FILE PATCH OUTPUT
# kubectl is the one reader of JSON and YAML that this host is sure to have.
patched() { kubectl patch --local --filename="$1" --type=merge --patch="$2" --output="$3"; }
from_stock() { patched stock.json '{}' "$1"; }
from_config() { patched config.yaml '{}' "$1"; }

# Leaves stock_volume empty unless kube-proxy is there as kubeadm installs it.
read_stock() {
  stock_volume=''
  system get daemonset $STOCK --ignore-not-found --output=json >stock.json
  system get configmap $STOCK --ignore-not-found --output='jsonpath={.data.config\.conf}' >config.yaml
  [[ -s stock.json && -s config.yaml ]] || return 0
  grep -q -- '"--config' stock.json || return 0
  local fields
  fields=$(from_stock 'jsonpath={.spec.template.spec.containers[0].image}|{.spec.template.spec.imagePullSecrets}|'\
'{.spec.template.spec.volumes[?(@.configMap.name=="kube-proxy")].name}')
  IFS='|' read -r stock_image pull_secrets stock_volume <<<"$fields"
  fields=$(from_config 'jsonpath={.mode}|{.nodePortAddresses}|{.nftables.masqueradeAll}|{.nftables.masqueradeBit}|'\
'{.iptables.masqueradeAll}|{.iptables.masqueradeBit}|{.healthzBindAddress}')
  local mode addresses all bit
  IFS='|' read -r mode addresses all bit iptables_masquerade_all iptables_masquerade_bit health_address <<<"$fields"
  stock_settings=$(settings "$mode" "$addresses" "$all" "$bit")
}

# Usage: settings MODE ADDRESSES MASQUERADE_ALL MASQUERADE_BIT
settings() {
  printf '{"mode":"%s","nodePortAddresses":%s,"nftables":{"masqueradeAll":%s,"masqueradeBit":%s}}' \
    "$1" "${2:-null}" "${3:-false}" "${4:-null}"
}

mode_in() {
  [[ $1 =~ \"mode\":\"([a-z]*)\" ]]
  printf '%s' "${BASH_REMATCH[1]:-iptables}"
}

# Prints the given settings as they are after the move.
for_nftables() {
  local addresses all=$iptables_masquerade_all bit=$iptables_masquerade_bit given
  [[ $1 =~ Addresses\":(.*),\"nftables\":.*All\":(.*),.*Bit\":(.*)\}\} ]]
  addresses=${BASH_REMATCH[1]}
  # The older modes both take these two from the section "iptables", which nftables mode does not read.
  if [[ $1 == *'"mode":"nftables"'* ]]; then all=${BASH_REMATCH[2]} bit=${BASH_REMATCH[3]}; fi
  read_list nodePortAddresses given
  ((${#given[@]} == 0)) || addresses=$(json_list "${given[@]}")
  settings nftables "$addresses" "$all" "$bit"
}

# `kubeadm upgrade` reads this ConfigMap back, so the change outlives it. Running pods do not notice.
configure_stock() {
  local config
  config=$(patched config.yaml "$1" yaml)
  system patch configmap $STOCK --type=merge --patch="{\"data\": {\"config.conf\": $(json_string "$config")}}" >/dev/null
  stock_settings=$1
}
