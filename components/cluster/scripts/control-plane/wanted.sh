# shellcheck shell=bash
# The flags ("name=value") and host folders ("name read-only path") that the arguments ask of every API server.
source scripts/control-plane/manifest.sh

declare -a WANTED_FLAGS WANTED_VOLUMES
read_list flags WANTED_FLAGS
read_list volumes WANTED_VOLUMES

is_wanted_flag() { contains "$1" "${WANTED_FLAGS[@]%%=*}"; }

# Usage: is_in_the_way NAME MOUNT_PATH
# Two mounts cannot share a name or a path, and a log that is mounted by itself cannot be rotated.
is_in_the_way() {
  contains "$1" "${WANTED_VOLUMES[@]%% *}" || contains "$2" "${WANTED_VOLUMES[@]#* * }" ||
    contains "audit-log-path=$2" "${WANTED_FLAGS[@]}"
}

manifest_is_as_wanted() {
  local flag volume at
  for flag in "${WANTED_FLAGS[@]}"; do [[ ${FLAG[${flag%%=*}]:-} == "${flag#*=}" ]] || return 1; done
  for volume in "${WANTED_VOLUMES[@]}"; do
    at=$(mount_holding "${volume#* * }")
    [[ $at && ${MOUNT_NAMES[at]} == "${volume%% *}" && ${HOST_PATH[${volume%% *}]} == "${volume#* * }" ]] || return 1
  done
}

# Edits the manifest, where kubeadm would write a new one and lose whatever was added by hand or by a patch.
wanted_manifest() {
  # Removals go in front, so that the last of a list is removed first and no index shifts.
  local edits=() place at flag volume name read_only path
  for place in "${FLAG_PLACES[@]}"; do
    if is_wanted_flag "${place#* }"; then edits=("$(removing "$CONTAINER/${place%% *}")" "${edits[@]}"); fi
  done
  for at in "${!MOUNT_NAMES[@]}"; do
    if is_in_the_way "${MOUNT_NAMES[at]}" "${MOUNT_PATHS[at]}"; then edits=("$(removing "$CONTAINER/volumeMounts/$at")" "${edits[@]}"); fi
  done
  for at in "${!VOLUME_NAMES[@]}"; do
    if contains "${VOLUME_NAMES[at]}" "${WANTED_VOLUMES[@]%% *}"; then edits=("$(removing "/spec/volumes/$at")" "${edits[@]}"); fi
  done

  for flag in "${WANTED_FLAGS[@]}"; do edits+=("$(adding "$CONTAINER/command/-" "$(quoted "--$flag")")"); done
  for volume in "${WANTED_VOLUMES[@]}"; do
    read -r name read_only path <<<"$volume"
    path=$(quoted "$path")
    edits+=("$(adding "$CONTAINER/volumeMounts/-" "{\"name\":\"$name\",\"mountPath\":$path,\"readOnly\":$read_only}")")
    edits+=("$(adding /spec/volumes/- "{\"name\":\"$name\",\"hostPath\":{\"path\":$path,\"type\":\"DirectoryOrCreate\"}}")")
  done
  # The kubelet restarts the server only if the manifest differs.
  edits+=("$(adding /metadata/annotations/plimsoll~1changed-at "\"$(date --utc +%FT%T.%NZ)\"")")
  edit "${edits[@]}" <"$MANIFEST"
}
