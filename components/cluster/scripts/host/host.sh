# shellcheck shell=bash disable=SC2034
# Where things are on a host, and what kind of host it is.
source scripts/lib.sh

STATE=/var/lib/plimsoll/node
# Each holds scripts/ and values/: those of the latest change, and those of the latest that succeeded.
WANTED=$STATE/wanted APPLIED=$STATE/applied
# The progress of the latest change.
CHANGE=$STATE/change

KUBELET_KUBECONFIG=/etc/kubernetes/kubelet.conf
KUBELET_DROP_INS=/etc/kubernetes/kubelet.conf.d
API_SERVER_MANIFEST=/etc/kubernetes/manifests/kube-apiserver.yaml
CRI_SOCKET=unix:///run/containerd/containerd.sock

# shellcheck disable=SC1091
IFS='|' read -r OS_ID OS_LIKE OS_VERSION OS_CODENAME OS_NAME < <(
  source /etc/os-release
  echo "${ID-}|${ID_LIKE-}|${VERSION_ID-}|${VERSION_CODENAME-}|${PRETTY_NAME-}"
)
case $OS_ID in
  debian | ubuntu) FAMILY=debian ;;
  rhel | centos | rocky | almalinux | ol) FAMILY=rhel ;;
  *) FAMILY= ;;
esac

# A join that was cut short leaves files that would pass for a node's.
is_joined() { [[ -e $KUBELET_KUBECONFIG && ! -e $STATE/joining ]]; }
is_control_plane() { [[ -e $API_SERVER_MANIFEST ]]; }
is_cgroup_v2() { [[ -e /sys/fs/cgroup/cgroup.controllers ]]; }
boot_id() { printf '%s' "$(</proc/sys/kernel/random/boot_id)"; }

# Usage: is_at_least VERSION FLOOR
is_at_least() { sort --version-sort --check=quiet <<<"$2"$'\n'"$1"; }

has_user_namespaces() { is_at_least "$(uname -r)" 6.3; }

# Prints the last value that kubeadm or an administrator gave to a flag of the kubelet.
kubelet_flag() {
  local file line found='' pattern="--$1[= ]+([^[:space:]\"']+)"
  for file in /var/lib/kubelet/kubeadm-flags.env /etc/default/kubelet /etc/sysconfig/kubelet; do
    [[ -e $file ]] || continue
    while IFS= read -r line || [[ $line ]]; do
      if [[ $line != \#* && $line =~ $pattern ]]; then found=${BASH_REMATCH[1]}; fi
    done <"$file"
  done
  printf '%s' "$found"
}

node_name() {
  local name
  if is_joined; then name=$(kubelet_flag hostname-override); else name=$(value node-name); fi
  name=${name:-$(uname -n)}
  printf '%s' "${name,,}"
}

# The kubelet's credentials reach its own Node and pods and no others, so a host needs no further ones to drain itself.
as_node() { kubectl --kubeconfig="$KUBELET_KUBECONFIG" --cache-dir=/run/plimsoll-kubectl --request-timeout=30s "$@"; }

# Runs a command, and shows what it printed only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  tail --lines=25 <<<"$output" | without_tokens >&2
  fail "$1 failed."
}

without_tokens() { sed --regexp-extended 's/\b[a-z0-9]{6}\.[a-z0-9]{16}\b/[token]/g'; }

# How `plimsoll-node join` exits when the cluster does not know its token.
TOKEN_REFUSED=75
