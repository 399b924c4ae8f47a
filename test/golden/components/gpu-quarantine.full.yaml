outputs:
  name: it
  deviceTaintRule: kubernetes:resource.k8s.io/v1:DeviceTaintRule it
---
resource: kubernetes:resource.k8s.io/v1:DeviceTaintRule it
parent: plimsoll:index:GpuQuarantine it
after: []
inputs:
  apiVersion: resource.k8s.io/v1
  kind: DeviceTaintRule
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/quarantine-reason: Xid 79
    labels:
      example.com/programme: payments
    name: it
  spec:
    deviceSelector:
      device: gpu-3
      driver: gpu.nvidia.com
      pool: node-1
    taint:
      effect: NoExecute
      key: plimsoll/quarantine
      value: it
