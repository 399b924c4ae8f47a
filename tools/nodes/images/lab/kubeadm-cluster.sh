#!/usr/bin/env bash
# Usage: kubeadm-cluster.sh SERVER_URL VERSION PAUSE_IMAGE PATCHES_FOLDER
# Runs in a guest, and makes it a cluster of one node as an administrator would by hand. The working folder holds
# company-ca.crt and kubeadm.yaml.
set -euo pipefail
server=$1 version=$2 pause=$3 patches=$4
kubernetes=$server/kubernetes/v${version%.*}/deb

cp company-ca.crt /usr/local/share/ca-certificates/
update-ca-certificates

swapoff --all
sed --in-place '/ swap /d' /etc/fstab
echo br_netfilter >/etc/modules-load.d/k8s.conf
echo 'net.ipv4.ip_forward = 1' >/etc/sysctl.d/k8s.conf
modprobe br_netfilter
sysctl --load /etc/sysctl.d/k8s.conf

curl --fail --silent --show-error --output /etc/apt/keyrings/kubernetes.asc "$kubernetes/Release.key"
curl --fail --silent --show-error --output /etc/apt/keyrings/docker.asc "$server/docker/debian/gpg"
echo "deb [signed-by=/etc/apt/keyrings/kubernetes.asc] $kubernetes/ /" >/etc/apt/sources.list.d/kubernetes.list
echo "deb [signed-by=/etc/apt/keyrings/docker.asc] $server/docker/debian bookworm stable" >/etc/apt/sources.list.d/docker.list
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes containerd.io kubelet kubeadm kubectl cri-tools
apt-mark hold kubelet kubeadm kubectl

cat >/etc/containerd/config.toml <<TOML
version = 3
imports = ['/etc/containerd/conf.d/*.toml']

[plugins.'io.containerd.cri.v1.images'.pinned_images]
sandbox = '$pause'

[plugins.'io.containerd.cri.v1.runtime'.containerd.runtimes.runc.options]
SystemdCgroup = true
TOML
systemctl restart containerd

# An API server gives up if its start takes over a minute, which under emulation it does unless it comes first.
for slice in system user; do systemctl set-property $slice.slice CPUWeight=10; done
mkdir "$patches"
for name in kube-controller-manager kube-scheduler; do
  printf '{"spec":{"containers":[{"name":"%s","resources":{"requests":{"cpu":"50m"}}}]}}' $name >"$patches/$name.json"
done
# It listens long before it answers. Clients that have given up meanwhile must not queue in thousands ahead of its own.
echo 'net.core.somaxconn = 64' >/etc/sysctl.d/backlog.conf
sysctl --load /etc/sysctl.d/backlog.conf

kubeadm init --config kubeadm.yaml --skip-token-print
kubectl --kubeconfig /etc/kubernetes/admin.conf --namespace kube-system rollout status daemonset/kube-proxy --timeout 15m

# The disk is about to be kept, and running pods would hold up the shutdown.
systemctl stop kubelet
crictl --runtime-endpoint unix:///run/containerd/containerd.sock --timeout 5m rmp --all --force
