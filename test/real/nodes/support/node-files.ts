import { HOST_ADDRESS, podNetworkFiles, type Port } from "../../../../tools/nodes/network";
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
    ...podNetworkFiles(port),
  };
}
