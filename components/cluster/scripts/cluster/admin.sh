# shellcheck shell=bash
# For scripts that act as the cluster's administrator, on the host that `controlPlane` names.
source scripts/lib.sh

KUBECONFIG=$(value kubeconfig)
export KUBECONFIG

has_command kubectl || fail "This host has no kubectl. Install it, or name another host in controlPlane."
[[ -r $KUBECONFIG ]] || fail "This host has no $KUBECONFIG. Name a control-plane host in controlPlane, or set its kubeconfig."
