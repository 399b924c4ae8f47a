#!/usr/bin/env bash
# Puts the wanted flags and mounts in kubeadm's ClusterConfiguration, once every API server runs with them.
source scripts/control-plane/change.sh
source scripts/control-plane/kubeadm-config.sh

config_is_as_wanted() {
  local flag volume
  for flag in "${WANTED_FLAGS[@]}"; do [[ ${CONFIG_FLAG[${flag%%=*}]:-} == "${flag#*=}" ]] || return 1; done
  for volume in "${WANTED_VOLUMES[@]}"; do config_mounts "${volume#* * }" "${volume#* * }" || return 1; done
}

every_server_has_the_flags() {
  local node flag
  api "${MIRROR_PODS[@]}" --output=jsonpath='{range .items[*]}{.spec.nodeName} {.spec.containers[*].command[*]} {"\n"}{end}' >commands || return 1
  for node in "${!SERVERS[@]}"; do
    LACKING=$node
    for flag in "${WANTED_FLAGS[@]}"; do [[ $(awk -v node="$node" '$1 == node' commands) == *" --$flag "* ]] || return 1; done
  done
}

wanted_config() {
  local edits=() at flag volume name read_only path
  for at in "${!CONFIG_FLAG_NAMES[@]}"; do
    if is_wanted_flag "${CONFIG_FLAG_NAMES[at]}"; then edits=("$(removing "/apiServer/extraArgs/$at")" "${edits[@]}"); fi
  done
  for at in "${!CONFIG_VOLUME_NAMES[@]}"; do
    if is_in_the_way "${CONFIG_VOLUME_NAMES[at]}" "${CONFIG_MOUNT_PATHS[at]}"; then edits=("$(removing "/apiServer/extraVolumes/$at")" "${edits[@]}"); fi
  done
  [[ $(render '{{if .apiServer}}yes{{end}}' <cluster-configuration.yaml) ]] || edits+=("$(adding /apiServer '{}')")
  ((${#CONFIG_FLAG_NAMES[@]})) || edits+=("$(adding /apiServer/extraArgs '[]')")
  ((${#CONFIG_VOLUME_NAMES[@]})) || edits+=("$(adding /apiServer/extraVolumes '[]')")

  for flag in "${WANTED_FLAGS[@]}"; do
    edits+=("$(adding /apiServer/extraArgs/- "{\"name\":\"${flag%%=*}\",\"value\":$(quoted "${flag#*=}")}")")
  done
  for volume in "${WANTED_VOLUMES[@]}"; do
    read -r name read_only path <<<"$volume"
    path=$(quoted "$path")
    edits+=("$(adding /apiServer/extraVolumes/- "{\"name\":\"$name\",\"hostPath\":$path,\"mountPath\":$path,\"readOnly\":$read_only,\"pathType\":\"DirectoryOrCreate\"}")")
  done
  edit "${edits[@]}" <cluster-configuration.yaml
}

begin_step
read_kubeadm_config
if config_is_as_wanted; then exit 0; fi
refuse_if explain_uneditable_config

require_ready_servers
wait_until "$TIMEOUT" every_server_has_the_flags ||
  fail "The API server on ${LACKING:-this host} lacks the audit or encryption flags, so kubeadm is not told of them. $RUN_AGAIN"
config=$(wanted_config)
printf '{"metadata":{"resourceVersion":"%s"},"data":{"ClusterConfiguration":%s}}' "$CONFIG_RESOURCE_VERSION" "$(quoted "$config"$'\n')" >patch.json
api patch configmap kubeadm-config --namespace=kube-system --type=merge --patch-file=patch.json >/dev/null
say "kubeadm's ClusterConfiguration has the API server's new flags, so upgrades keep them."
