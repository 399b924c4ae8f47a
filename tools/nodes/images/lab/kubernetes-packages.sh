#!/usr/bin/env bash
# Usage: kubernetes-packages.sh KEYS VERSION CNI_ROOT_TAR KUBELET KUBEADM KUBECTL CRICTL
# Makes www/kubernetes/vMINOR/deb, a repository that is laid out like one of pkgs.k8s.io.
set -euo pipefail
keys=$1 version=$2 cni_root=$3 kubelet=$4 kubeadm=$5 kubectl=$6 crictl=$7
minor=${version%.*}
repository=www/kubernetes/v$minor/deb
# shellcheck source-path=SCRIPTDIR source=apt.sh
source "$(dirname "$0")/apt.sh"

stage_program() {
  local package=$1 version=$2 program=$3
  stage_package "$package" "$version-1.1"
  install -D --target-directory="staging/$package/usr/bin" "$program"
}

stage_program kubelet "$version" "$kubelet"
mkdir -p staging/kubelet/{etc/kubernetes/manifests,var/lib/kubelet}
touch staging/kubelet/{etc/kubernetes/manifests,var/lib/kubelet}/.kubelet-keep
stage_program kubeadm "$version" "$kubeadm"
stage_program kubectl "$version" "$kubectl"
# One crictl serves every minor, under the number that upstream's package has there.
stage_program cri-tools "$minor.0" "$crictl"

stage_package kubernetes-cni 1.1.1-1.1
mkdir -p staging/kubernetes-cni/opt/cni/bin
tar --extract --file="$cni_root" --directory=staging/kubernetes-cni/opt/cni/bin --strip-components=4 \
  ./usr/lib/cni/{bridge,host-local,loopback,portmap,ptp}

build_staged_packages "$repository/amd64"
index_packages "$repository" Packages
sign_release "$keys" "$repository" "Origin=Lab Kubernetes v$minor" Architectures=amd64
cp "$keys/public.asc" "$repository/Release.key"
