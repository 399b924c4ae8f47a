# shellcheck shell=bash disable=SC2016,SC2034
# kubeadm's ClusterConfiguration, from which an upgrade writes every manifest anew.
source scripts/control-plane/servers.sh
source scripts/control-plane/wanted.sh

CONFIG_TEMPLATE='{{$version := .apiVersion}}version - {{$version}}
{{if .etcd.external}}external-etcd
{{end}}{{range $at, $flag := .apiServer.extraArgs}}flag {{if eq $version "kubeadm.k8s.io/v1beta3"}}0 {{$at}} {{$flag}}{{else}}{{$at}} {{.name}} {{.value}}{{end}}
{{end}}{{range $at, $volume := .apiServer.extraVolumes}}volume {{$at}} {{.name}} {{.mountPath}}
host-path {{$at}} - {{.hostPath}}
{{end}}'

# Also leaves it in cluster-configuration.yaml.
read_kubeadm_config() {
  declare -gA CONFIG_FLAG=()
  CONFIG_FLAG_NAMES=() CONFIG_VOLUME_NAMES=() CONFIG_MOUNT_PATHS=() CONFIG_HOST_PATHS=() HAS_EXTERNAL_ETCD=
  local lines kind at first rest
  lines=$(api get configmap kubeadm-config --namespace=kube-system --output=jsonpath='{.metadata.resourceVersion} {.data.ClusterConfiguration}') || return 1
  CONFIG_RESOURCE_VERSION=${lines%% *}
  printf '%s\n' "${lines#* }" >cluster-configuration.yaml
  lines=$(render "$CONFIG_TEMPLATE" <cluster-configuration.yaml) || return 1
  while read -r kind at first rest; do
    case $kind in
      version) CONFIG_VERSION=$first ;;
      external-etcd) HAS_EXTERNAL_ETCD=true ;;
      flag) CONFIG_FLAG_NAMES[at]=$first CONFIG_FLAG[$first]=$rest ;;
      volume) CONFIG_VOLUME_NAMES[at]=$first CONFIG_MOUNT_PATHS[at]=${rest%/} ;;
      host-path) CONFIG_HOST_PATHS[at]=${rest%/} ;;
    esac
  done <<<"$lines"
}

explain_uneditable_config() {
  ((${#WANTED_FLAGS[@]})) && [[ $CONFIG_VERSION != kubeadm.k8s.io/v1beta4 ]] || return 0
  echo "kubeadm's ClusterConfiguration is $CONFIG_VERSION, and only v1beta4 can be edited. Upgrade to 1.31 or later first, without audit and encryption."
}

# Usage: config_mounts HOST_PATH MOUNT_PATH
config_mounts() {
  local at
  for at in "${!CONFIG_MOUNT_PATHS[@]}"; do
    [[ ${CONFIG_HOST_PATHS[at]} != "$1" || ${CONFIG_MOUNT_PATHS[at]} != "$2" ]] || return 0
  done
  return 1
}

# Prints a line for each flag and mount for audit or encryption that this host has, and would not after an upgrade.
# Wanted flags are left out: they get into the ClusterConfiguration before any upgrade.
explain_dropped_settings() {
  local name file path at paths=() where="to the ClusterConfiguration in ConfigMap kube-system/kubeadm-config"
  for name in "${!FLAG[@]}"; do
    if [[ $name != audit-* && $name != encryption-* ]] || is_wanted_flag "$name"; then continue; fi
    paths+=("${FLAG[$name]}")
    [[ ${CONFIG_FLAG[$name]:-} == "${FLAG[$name]:-true}" ]] ||
      echo "An upgrade would drop --$name=${FLAG[$name]} from the API server. Add it $where, under apiServer.extraArgs."
  done
  file=$(encryption_file)
  if [[ -f $file ]]; then mapfile -t -O "${#paths[@]}" paths < <(sed -n 's|.*unix://\(/[^"'\'' ,}]*\).*|\1|p' "$file"); fi

  for path in "${paths[@]}"; do
    at=$(mount_holding "$path")
    [[ $at ]] || continue
    name=${MOUNT_NAMES[at]}
    # kubeadm mounts these by itself.
    [[ $name != @(k8s-certs|*ca-certs|*ca-certificates|etc-pki*) ]] || continue
    config_mounts "${HOST_PATH[$name]}" "${MOUNT_PATHS[at]}" ||
      echo "An upgrade would drop the API server's mount of ${HOST_PATH[$name]} at ${MOUNT_PATHS[at]}. Add it $where, under apiServer.extraVolumes."
  done | sort --unique
}
