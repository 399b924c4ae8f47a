apiVersion: v1
kind: ConfigMap
metadata:
  name: kube-proxy
  namespace: kube-system
data:
  config.conf: |
    apiVersion: kubeproxy.config.k8s.io/v1alpha1
    kind: KubeProxyConfiguration
    mode: ipvs
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kubelet-config
  namespace: kube-system
data:
  kubelet: |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    failCgroupV1: false
---
apiVersion: v1
kind: Pod
metadata:
  name: etcd-backup
  namespace: kube-system
  annotations:
    kubernetes.io/config.source: file
spec:
  containers:
    - name: backup
      image: registry.example.com/ops/etcd-backup:1.4
      envFrom:
        - secretRef:
            name: backup-credentials
      resources:
        requests: { cpu: 100m, memory: 128Mi }
