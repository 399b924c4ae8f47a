const KUBERNETES_PREFIX = /^(?:[^/]*\.)?(?:kubernetes|k8s)\.io\//;
const ALLOWED_PREFIX = /^(?:[^/]*\.)?(?:kubelet|node)\.kubernetes\.io\//;
const ALLOWED_LABEL =
  /^(?:kubernetes\.io\/(?:hostname|os|arch)|beta\.kubernetes\.io\/(?:os|arch|instance-type)|(?:topology|failure-domain\.beta)\.kubernetes\.io\/(?:zone|region))$/;

/** Whether the kubelet takes this key in --node-labels. It exits on most of Kubernetes' own, such as a node's role. */
export function mayKubeletSet(key: string): boolean {
  return !KUBERNETES_PREFIX.test(key) || ALLOWED_PREFIX.test(key) || ALLOWED_LABEL.test(key);
}
