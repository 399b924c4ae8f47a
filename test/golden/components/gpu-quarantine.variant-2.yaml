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
      plimsoll/quarantine-reason: A flaw in the driver
    name: it
  spec:
    deviceSelector:
      driver: gpu.nvidia.com
    taint:
      effect: NoSchedule
      key: plimsoll/quarantine
      value: it
