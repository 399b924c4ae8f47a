# For `kubectl logs` and `kubectl exec`.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: api-server-to-kubelets }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: system:kubelet-api-admin }
subjects: [{ kind: User, name: kube-apiserver-kubelet-client }]
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: kube-network-policies, namespace: kube-system }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: coredns, namespace: kube-system }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: network-addons }
rules:
  - apiGroups: ["", discovery.k8s.io, networking.k8s.io]
    resources: [namespaces, pods, services, endpointslices, networkpolicies]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: network-addons }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: network-addons }
subjects:
  - { kind: ServiceAccount, name: kube-network-policies, namespace: kube-system }
  - { kind: ServiceAccount, name: coredns, namespace: kube-system }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: coredns, namespace: kube-system }
data:
  Corefile: |
    .:53 {
      errors
      ready
      kubernetes cluster.local
    }
---
# A pod with kubeadm's labels, so that the components' own rule for DNS is what lets queries through.
apiVersion: apps/v1
kind: Deployment
metadata: { name: coredns, namespace: kube-system }
spec:
  selector:
    matchLabels: { k8s-app: kube-dns }
  template:
    metadata:
      labels: { k8s-app: kube-dns }
    spec:
      serviceAccountName: coredns
      dnsPolicy: Default
      containers:
        - name: coredns
          image: plimsoll.invalid/stand-in:coredns
          command: [coredns, -conf, /etc/coredns/Corefile]
          resources:
            requests: { cpu: 100m }
          readinessProbe:
            httpGet: { path: /ready, port: 8181 }
            timeoutSeconds: 10
          volumeMounts: [{ name: config, mountPath: /etc/coredns }]
      volumes: [{ name: config, configMap: { name: coredns } }]
---
apiVersion: v1
kind: Service
metadata: { name: kube-dns, namespace: kube-system }
spec:
  clusterIP: 10.96.0.10
  selector: { k8s-app: kube-dns }
  ports:
    - { name: dns, port: 53, protocol: UDP }
    - { name: dns-tcp, port: 53, protocol: TCP }
