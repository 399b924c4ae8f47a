// Each of these once worked, and nobody has looked at them since. manifests/ holds the same objects as YAML.
import * as k8s from "@pulumi/kubernetes";

new k8s.core.v1.ConfigMap("kube-proxy", {
  metadata: { name: "kube-proxy", namespace: "kube-system" },
  data: {
    "config.conf": `apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
mode: ipvs
`,
  },
});

new k8s.core.v1.ConfigMap("kubelet-config", {
  metadata: { name: "kubelet-config", namespace: "kube-system" },
  data: {
    kubelet: `apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
failCgroupV1: false
`,
  },
});

const small = { requests: { cpu: "100m", memory: "128Mi" } };

new k8s.core.v1.Pod("etcd-backup", {
  metadata: { name: "etcd-backup", namespace: "kube-system", annotations: { "kubernetes.io/config.source": "file" } },
  spec: {
    containers: [
      {
        name: "backup",
        image: "registry.example.com/ops/etcd-backup:1.4",
        envFrom: [{ secretRef: { name: "backup-credentials" } }],
        resources: small,
      },
    ],
  },
});

new k8s.storage.v1beta1.VolumeAttributesClass("fast", {
  metadata: { name: "fast" },
  driverName: "disk.example.com",
  parameters: { iops: "8000" },
});

new k8s.apps.v1.DaemonSet("node-agent", {
  metadata: { name: "node-agent", namespace: "default" },
  spec: {
    selector: { matchLabels: { app: "node-agent" } },
    template: {
      metadata: { labels: { app: "node-agent" } },
      spec: {
        containers: [
          {
            name: "agent",
            image: "registry.example.com/ops/node-agent:2.1",
            volumeMounts: [{ name: "host", mountPath: "/host" }],
            resources: small,
          },
        ],
        volumes: [{ name: "host", hostPath: { path: "/" } }],
      },
    },
  },
});

new k8s.apps.v1.Deployment("reports", {
  metadata: { name: "reports", namespace: "default" },
  spec: {
    selector: { matchLabels: { app: "reports" } },
    template: {
      metadata: { labels: { app: "reports" } },
      spec: { containers: [{ name: "reports", image: "registry.example.com/risk/reports:7.0" }] },
    },
  },
});
