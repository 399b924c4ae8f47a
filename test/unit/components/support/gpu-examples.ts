import { commonMetadata, fullNamespace, minimalContainer } from "./examples";

export const withGangs = { featureGates: { GenericWorkload: true } };

const namespace = fullNamespace.name;
const cluster = { version: "1.37" };
const workload = { namespace, container: minimalContainer, cluster: withGangs };
const mps = { threadPercent: 50, memoryLimit: "10Gi", multiUser: true };

/** Between them, they use every argument. */
export const gpuExamples = [
  [
    "GpuClass",
    {
      ...{ name: "h100", vendor: "nvidia", products: ["H100"], minMemory: "70Gi", minComputeCapability: "9.0" },
      ...{
        timeSlicing: { interval: "Short" },
        extendedResourceName: "example.com/h100",
        hourlyPrice: "2.5 EUR",
        cluster,
      },
      ...commonMetadata,
    },
  ],
  ["GpuClass", { vendor: "nvidia", migProfile: "3g.40gb", mps }],
  [
    "GpuQuota",
    {
      ...{ namespace, costCentre: "4711", tier: "high", otherClasses: ["cards"], mode: "audit", cluster },
      grants: { h100: { count: 4, extendedResourceName: "example.com/h100" } },
      ...commonMetadata,
    },
  ],
  ["GpuFence", { except: [namespace], otherClasses: ["cards"], mode: "audit", cluster, ...commonMetadata }],
  [
    "GpuQuarantine",
    {
      driver: "gpu.nvidia.com",
      pool: "node-1",
      device: "gpu-3",
      evict: true,
      reason: "Xid 79",
      cluster,
      ...commonMetadata,
    },
  ],
  ["GpuQuarantine", { driver: "gpu.nvidia.com", pool: "node-1", wholePool: true, reason: "Firmware" }],
  ["GpuQuarantine", { driver: "gpu.nvidia.com", wholeDriver: true, reason: "A flaw in the driver" }],
  [
    "GpuMeter",
    {
      ...{ namespace, allowFrom: [{ namespace: "monitoring" }], nodeImage: "registry.example.com/node:24" },
      ...{ imagePullSecrets: ["registry"], resources: minimalContainer.resources, cluster },
      nodeSelector: { "kubernetes.io/os": "linux" },
      tolerations: [{ key: "example.com/dedicated", value: "platform", effect: "NoSchedule" }],
      priorityClassName: "platform",
      ...commonMetadata,
    },
  ],
  [
    "GpuMeter",
    { namespace, allowFrom: [{ namespace: "monitoring" }], image: "registry.example.com/plimsoll-gpu-meter:1" },
  ],
  ["PodGang", { namespace, minCount: 4, priorityClassName: "training", cluster: withGangs, ...commonMetadata }],
  [
    "HardenedWorkload",
    {
      ...workload,
      gang: { minCount: 2 },
      gpus: { class: "mi300", count: 2, align: "numa-node", vendor: "amd", shared: true },
    },
  ],
  ["HardenedWorkload", { ...workload, gpus: { claim: "existing" } }],
] as const;
