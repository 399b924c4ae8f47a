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
      plimsoll/quarantine-reason: Firmware
    name: it
  spec:
    deviceSelector:
      driver: gpu.nvidia.com
      pool: node-1
    taint:
      effect: NoSchedule
      key: plimsoll/quarantine
      value: it
