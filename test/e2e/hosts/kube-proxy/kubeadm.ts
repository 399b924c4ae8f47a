import type { Sandbox } from "../support";

const VERSION = "apiVersion: kubeadm.k8s.io/v1beta4";

const INIT = `
${VERSION}
kind: InitConfiguration
localAPIEndpoint: { advertiseAddress: 192.0.2.1 }
nodeRegistration: { name: node-1, criSocket: "unix:///run/none.sock" }
---
${VERSION}
kind: ClusterConfiguration
kubernetesVersion: v1.37.1
---
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
mode: ipvs
ipvs: { scheduler: lc, excludeCIDRs: [192.0.2.9/32] }
iptables: { masqueradeAll: true }
`;

/** What an upgrade looks for, to learn which host it is on. */
const API_SERVER_POD = `
apiVersion: v1
kind: Pod
metadata:
  name: kube-apiserver-node-1
  namespace: kube-system
  labels: { component: kube-apiserver, tier: control-plane }
  annotations: { kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint: "192.0.2.1:6443" }
spec:
  nodeName: node-1
  serviceAccountName: kube-proxy
  containers: [{ name: kube-apiserver, image: kube-apiserver }]
`;

/** Has the real kubeadm install kube-proxy 1.37.1 in IPVS mode. The host must be named node-1. */
export async function installKubeProxy(host: Sandbox): Promise<void> {
  const phase = (name: string) => `kubeadm init phase ${name} --config=init.yaml --kubeconfig=admin.conf`;
  host.write({ "/root/init.yaml": INIT });
  const commands = [
    "cd /root",
    "cp /etc/kubernetes/admin.conf .",
    phase("addon kube-proxy"),
    phase("upload-config all"),
    "kubectl --kubeconfig=admin.conf create --filename=-",
  ];
  expect(await host.run(commands.join(" && "), API_SERVER_POD)).toSucceed();
}

/** Runs the phase of the real `kubeadm upgrade apply` that writes kube-proxy's objects anew. */
export async function upgradeKubeProxy(host: Sandbox, version: string): Promise<void> {
  host.write({
    "/root/upgrade.yaml": `${VERSION}\nkind: UpgradeConfiguration\napply: { kubernetesVersion: v${version} }`,
    "/var/lib/kubelet/instance-config.yaml": "containerRuntimeEndpoint: unix:///run/none.sock",
  });
  expect(await host.run("kubeadm upgrade apply phase addon kube-proxy --config=/root/upgrade.yaml")).toSucceed();
}
