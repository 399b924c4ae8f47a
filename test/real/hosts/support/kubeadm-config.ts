import { REGISTRY } from "./web-server";

export const KUBEADM_API = "kubeadm.k8s.io/v1beta4";

/** What the lab's clusters have in common. They have no DNS, since nothing stands in for CoreDNS's image. */
export function clusterConfiguration(kubernetesVersion: string, controlPlaneEndpoint: string) {
  return {
    apiVersion: KUBEADM_API,
    kind: "ClusterConfiguration",
    kubernetesVersion,
    controlPlaneEndpoint,
    imageRepository: `${REGISTRY}/registry.k8s.io`,
    networking: { serviceSubnet: "10.96.0.0/16", podSubnet: "10.244.0.0/16" },
    dns: { disabled: true },
  };
}

export function kubeProxyConfiguration(mode: "iptables" | "ipvs") {
  return { apiVersion: "kubeproxy.config.k8s.io/v1alpha1", kind: "KubeProxyConfiguration", mode };
}

export function configFile(...documents: object[]): string {
  return documents.map((document) => JSON.stringify(document)).join("\n---\n");
}
