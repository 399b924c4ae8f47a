outputs:
  name: it
  vendor: nvidia
  deviceClass: kubernetes:resource.k8s.io/v1:DeviceClass it
---
resource: kubernetes:resource.k8s.io/v1:DeviceClass it
parent: plimsoll:index:GpuClass it
after: []
inputs:
  apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata:
    name: it
  spec:
    selectors:
      - cel:
          expression: device.driver == "gpu.nvidia.com"
      - cel:
          expression: has(device.attributes["gpu.nvidia.com"].type) && device.attributes["gpu.nvidia.com"].type == "gpu"
