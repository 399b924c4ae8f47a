import { HOST_ADDRESS, type Port } from "../../../tools/nodes/network";
import { API_PORT, type Pki } from "./pki";

/** What turns a guest of the node image into this cluster's node. */
export async function nodeFiles(name: string, port: Port, pki: Pki, networkPoliciesToken: string) {
  return {
    "/etc/kubernetes/ca.crt": pki.caCertificate,
    "/etc/kubernetes/kubelet.conf": await pki.kubeconfig(`system:node:${name}`, "system:nodes"),
    "/etc/kubernetes/kube-proxy.conf": await pki.kubeconfig("system:kube-proxy"),
    "/etc/kubernetes/network-policies/ca.crt": pki.caCertificate,
    "/etc/kubernetes/network-policies/token": networkPoliciesToken,
    "/etc/kubernetes/network-policies/environment": `KUBERNETES_SERVICE_HOST=${HOST_ADDRESS}\nKUBERNETES_SERVICE_PORT=${API_PORT}\n`,
    // Routed, not bridged, so that every packet between two pods passes the node's firewall.
    "/etc/cni/net.d/10-pods.conflist": JSON.stringify({
      cniVersion: "1.0.0",
      name: "pods",
      plugins: [{ type: "ptp", ipam: { type: "host-local", subnet: port.podCidr, routes: [{ dst: "0.0.0.0/0" }] } }],
    }),
  };
}
