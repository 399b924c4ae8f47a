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
    config:
      - opaque:
          driver: gpu.nvidia.com
          parameters:
            apiVersion: resource.nvidia.com/v1beta1
            kind: MigDeviceConfig
            sharing:
              mpsConfig:
                defaultActiveThreadPercentage: 50
                defaultPinnedDeviceMemoryLimit: 10Gi
                multiUser: true
              strategy: MPS
    selectors:
      - cel:
          expression: device.driver == "gpu.nvidia.com"
      - cel:
          expression: has(device.attributes["gpu.nvidia.com"].type) && device.attributes["gpu.nvidia.com"].type == "mig"
      - cel:
          expression: has(device.attributes["gpu.nvidia.com"].profile) && device.attributes["gpu.nvidia.com"].profile == "3g.40gb"
