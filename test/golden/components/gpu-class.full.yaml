outputs:
  name: h100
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
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/hourly-price: 2.5 EUR
    labels:
      example.com/programme: payments
    name: h100
  spec:
    config:
      - opaque:
          driver: gpu.nvidia.com
          parameters:
            apiVersion: resource.nvidia.com/v1beta1
            kind: GpuConfig
            sharing:
              strategy: TimeSlicing
              timeSlicingConfig:
                interval: Short
    extendedResourceName: example.com/h100
    selectors:
      - cel:
          expression: device.driver == "gpu.nvidia.com"
      - cel:
          expression: has(device.attributes["gpu.nvidia.com"].type) && device.attributes["gpu.nvidia.com"].type == "gpu"
      - cel:
          expression: has(device.attributes["gpu.nvidia.com"].productName) && device.attributes["gpu.nvidia.com"].productName.lowerAscii().matches("(^|[^a-z0-9])(h100)($|[^a-z0-9])")
      - cel:
          expression: has(device.capacity["gpu.nvidia.com"].memory) && device.capacity["gpu.nvidia.com"].memory.compareTo(quantity("70Gi")) >= 0
      - cel:
          expression: has(device.attributes["gpu.nvidia.com"].cudaComputeCapability) && device.attributes["gpu.nvidia.com"].cudaComputeCapability.compareTo(semver("9.0.0")) >= 0
