import { HARDENED } from "./real-configz";

export const HOST_AUDIT = `baseline d1
kernel 6.12.0
kubelet-running true
kubelet-flag --config=/var/lib/kubelet/config.yaml
file kubelet-unit 600 root:root /usr/lib/systemd/system/kubelet.service
file kubelet-kubeconfig 600 root:root /etc/kubernetes/kubelet.conf
file kubelet-config 600 root:root /var/lib/kubelet/config.yaml
file client-ca 644 root:root /etc/kubernetes/pki/ca.crt
`;

const inKubeSystem = (kind, name, fields, labels = {}) => ({
  apiVersion: "v1",
  kind,
  metadata: { name, namespace: "kube-system", labels },
  ...fields,
});

/** A Node as its pool leaves it. */
export const node = (name, pool, address, { labels = {}, spec = {}, status = {} } = {}) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels: { "plimsoll/pool": pool, "plimsoll/kubelet-version": "1.37", tier: "gpu", ...labels } },
  spec: { taints: [{ key: "gpu", value: "h100", effect: "NoSchedule" }], ...spec },
  status: {
    addresses: [{ type: "InternalIP", address }],
    daemonEndpoints: { kubeletEndpoint: { Port: 10250 } },
    conditions: [{ type: "Ready", status: "True" }],
    nodeInfo: { kubeletVersion: "v1.37.2", machineID: `id-${name}` },
    ...status,
  },
});

export const record = (name, pool, address) => {
  const data = {
    node: name,
    host: name,
    machine: `id-${name}`,
    names: `${name}\n${address}\n`,
    labels: "tier=gpu\n",
    taints: "gpu=h100:NoSchedule\n",
    kubelet: JSON.stringify(HARDENED),
    version: "1.37.2",
    baseline: "d1",
  };
  return inKubeSystem(
    "ConfigMap",
    `plimsoll-node-${name}`,
    { data },
    { "plimsoll/pool": pool, "plimsoll/pool-id": "1" },
  );
};

/** A kube-proxy pod as kubeadm's are, and a ConfigMap of its own. */
export function kubeProxy(nodeName, metricsBindAddress) {
  const name = `kube-proxy-${nodeName}`;
  const config = `kind: KubeProxyConfiguration\nmetricsBindAddress: "${metricsBindAddress}"\n`;
  const container = {
    name: "kube-proxy",
    image: "registry.k8s.io/kube-proxy:v1.37.2",
    command: ["/usr/local/bin/kube-proxy", "--config=/var/lib/kube-proxy/config.conf"],
    volumeMounts: [{ name: "config", mountPath: "/var/lib/kube-proxy" }],
  };
  const spec = { nodeName, containers: [container], volumes: [{ name: "config", configMap: { name } }] };
  return [inKubeSystem("ConfigMap", name, { data: { "config.conf": config } }), inKubeSystem("Pod", name, { spec })];
}
