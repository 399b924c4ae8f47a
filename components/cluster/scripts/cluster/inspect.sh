#!/usr/bin/env bash
# Refuses a version that the control plane cannot serve, or else prints what a host needs to join. It changes nothing.
source scripts/cluster/admin.sh

check_skew() {
  local answering images version minor wanted
  wanted=$(minor_of "$(value version)")
  answering=$(kubectl get --raw=/version | sed -n 's/.*"gitVersion": *"\([^"]*\)".*/\1/p')
  # In the middle of an upgrade the others differ from the one that answers.
  images=$(kubectl get pods --namespace=kube-system --selector=component=kube-apiserver \
    --output=jsonpath='{range .items[*]}{.spec.containers[0].image}{"\n"}{end}' | sed -n 's/.*:\(v1\.[0-9.]*\).*/\1/p')
  for version in "$answering" $images; do
    minor=$(minor_of "$version")
    ((wanted <= minor)) || fail "No host was changed: an API server is at $version, and a kubelet may not be newer." \
      "Upgrade the control plane to 1.$wanted first."
    ((wanted >= minor - 3)) || fail "No host was changed: an API server is at $version, and a kubelet may be at most three" \
      "minors older. Raise version to 1.$((minor - 3))."
  done
}

config_map() { kubectl get configmap "$2" --namespace="$1" --output=jsonpath="{.data.$3}"; }

if has_value version; then check_skew; fi
joining=$(config_map kube-public cluster-info kubeconfig) || fail "This is not a kubeadm cluster, or the kubeconfig is not an administrator's."
configuration=$(config_map kube-system kubeadm-config ClusterConfiguration)
sed -n -e 's/^ *server: */api-server /p' -e 's/^ *certificate-authority-data: */ca /p' <<<"$joining"
sed -n 's/^imageRepository: */image-repository /p' <<<"$configuration" | tr --delete "\"'"
