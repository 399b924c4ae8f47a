# shellcheck shell=bash disable=SC2034,SC2016
# What this host's API server is told to run with.
source scripts/control-plane/documents.sh

MANIFEST=/etc/kubernetes/manifests/kube-apiserver.yaml
# Mounted as a folder: a container would never see a mounted file being replaced.
SETTINGS=/etc/kubernetes/plimsoll-apiserver
HISTORY=/var/lib/plimsoll/encryption-history
ENDPOINT_ANNOTATION=kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint

MANIFEST_TEMPLATE='endpoint - {{index .metadata.annotations "'$ENDPOINT_ANNOTATION'"}}
{{range $at, $container := .spec.containers}}{{if eq .name "kube-apiserver"}}container {{$at}}
{{range $at, $flag := .command}}flag command/{{$at}} {{$flag}}
{{end}}{{range $at, $flag := .args}}flag args/{{$at}} {{$flag}}
{{end}}{{range $at, $mount := .volumeMounts}}mount {{$at}} {{.name}} {{.mountPath}}
{{end}}{{end}}{{end}}{{range $at, $volume := .spec.volumes}}volume {{$at}} {{.name}} {{or .hostPath.path "none"}}
{{end}}'

# Usage: read_manifest [FILE]
read_manifest() {
  declare -gA FLAG=() HOST_PATH=()
  FLAG_PLACES=() MOUNT_NAMES=() MOUNT_PATHS=() VOLUME_NAMES=() ENDPOINT=
  local lines kind at first rest
  lines=$(render "$MANIFEST_TEMPLATE" <"${1:-$MANIFEST}") || return 1
  while read -r kind at first rest; do
    case $kind in
      endpoint) ENDPOINT=$first ;;
      container) CONTAINER=/spec/containers/$at ;;
      flag)
        [[ $first${rest:+ $rest} =~ ^--([^=]+)=?(.*) ]] || continue
        FLAG[${BASH_REMATCH[1]}]=${BASH_REMATCH[2]}
        FLAG_PLACES+=("$at ${BASH_REMATCH[1]}")
        ;;
      mount) MOUNT_NAMES[at]=$first MOUNT_PATHS[at]=${rest%/} ;;
      volume) VOLUME_NAMES[at]=$first HOST_PATH[$first]=${rest%/} ;;
    esac
  done <<<"$lines"
  [[ $ENDPOINT == *:* ]]
}

# Prints the index of the innermost mount that holds a path of the container, or nothing.
mount_holding() {
  local at found=
  for at in "${!MOUNT_PATHS[@]}"; do
    [[ $1/ == "${MOUNT_PATHS[at]}"/* ]] || continue
    if [[ -z $found ]] || ((${#MOUNT_PATHS[at]} > ${#MOUNT_PATHS[found]})); then found=$at; fi
  done
  printf '%s' "$found"
}

# Prints where the host keeps the EncryptionConfiguration that the manifest names, or nothing.
encryption_file() {
  local path=${FLAG[encryption-provider-config]:-} at
  at=$(mount_holding "$path")
  if [[ $path && $at ]]; then printf '%s' "${HOST_PATH[${MOUNT_NAMES[at]}]}${path#"${MOUNT_PATHS[at]}"}"; fi
}

# Snapshots need the keys of their day, so every EncryptionConfiguration is kept, under its digest.
archive_keys() { if [[ -f $1 ]]; then put_file "$1" "$HISTORY/$(digest_of "$1").yaml"; fi; }
