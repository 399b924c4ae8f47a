apiVersion: storage.k8s.io/v1beta1
kind: VolumeAttributesClass
metadata:
  name: fast
driverName: disk.example.com
parameters:
  iops: "8000"
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-agent
  namespace: default
spec:
  selector:
    matchLabels: { app: node-agent }
  template:
    metadata:
      labels: { app: node-agent }
    spec:
      containers:
        - name: agent
          image: registry.example.com/ops/node-agent:2.1
          volumeMounts:
            - name: host
              mountPath: /host
          resources:
            requests: { cpu: 100m, memory: 128Mi }
      volumes:
        - name: host
          hostPath:
            path: /
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
  namespace: default
spec:
  selector:
    matchLabels: { app: reports }
  template:
    metadata:
      labels: { app: reports }
    spec:
      containers:
        - name: reports
          image: registry.example.com/risk/reports:7.0
