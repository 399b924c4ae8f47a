// Devices as their drivers publish them, for the real scheduler and for unit tests alike.

export const NVIDIA = "gpu.nvidia.com";

function device(name: string, attributes: object, memory?: string) {
  const typed = (value) =>
    typeof value === "object" ? value : { [typeof value === "number" ? "int" : "string"]: value };
  return {
    name,
    attributes: Object.fromEntries(Object.entries(attributes).map(([key, value]) => [key, typed(value)])),
    capacity: memory ? { memory: { value: memory } } : {},
  };
}

const nvidia = (productName: string, version: string) => ({
  type: "gpu",
  productName,
  cudaComputeCapability: { version },
});
const H100 = nvidia("NVIDIA H100 80GB HBM3", "9.0.0");

export const h100 = (name: string, numaNode = 0, bus = "00") =>
  device(
    name,
    { ...H100, "resource.kubernetes.io/numaNode": numaNode, "resource.kubernetes.io/pcieRoot": `pci0000:${bus}` },
    "81559Mi",
  );
export const l4 = (name: string) => device(name, nvidia("NVIDIA L4", "8.9.0"), "23034Mi");
export const mig = (name: string, profile: string, memory: string) =>
  device(name, { ...H100, type: "mig", profile }, memory);

const amd = (name: string, type: string, numaNode: number) =>
  device(name, { type, productName: "AMD_Instinct_MI300X_OAM", numaNode }, "196592Mi");
const intel = (name: string, driver: string) => device(name, { type: "gpu", model: "Flex 170", driver }, "14248Mi");

export function slice(node: string, driver: string, devices: object[], spec = {}) {
  return {
    apiVersion: "resource.k8s.io/v1",
    kind: "ResourceSlice",
    metadata: { name: `${node}-${driver}` },
    spec: { driver, nodeName: node, pool: { name: node, generation: 1, resourceSliceCount: 1 }, devices, ...spec },
  };
}

/** Those that lack attributes come first, where the scheduler meets them before any other. */
export const MIXED_FLEET = [
  slice("node-1", NVIDIA, [
    device("bare", {}),
    ...[h100("gpu-0", 0, "10"), h100("gpu-1", 1, "20"), h100("gpu-2", 0, "30"), h100("gpu-3", 1, "20")],
  ]),
  slice("node-2", NVIDIA, [
    device("typed-only", { type: "gpu" }),
    ...[l4("gpu-0"), l4("gpu-1"), device("gpu-2", nvidia("NVIDIA L40S", "8.9.0"), "46068Mi")],
    ...[mig("mig-0", "3g.40gb", "40448Mi"), mig("mig-1", "1g.10gb", "9984Mi"), mig("mig-2", "1g.10gb", "9984Mi")],
  ]),
  slice("node-3", "gpu.amd.com", [
    device("bare", {}),
    ...[
      amd("amd-0", "amdgpu", 0),
      amd("amd-1", "amdgpu", 1),
      amd("amd-2", "amdgpu", 1),
      amd("part-0", "amdgpu-partition", 0),
    ],
  ]),
  slice("node-3", "gpu.intel.com", [device("bare", {}), intel("intel-0", "i915"), intel("intel-1", "vfio-pci")]),
  slice("node-1", "cards.example.com", [device("card-0", {})]),
];

const on = (node: string, ...names: string[]) => names.map((name) => `${node}/${name}`);
const ALL_H100 = on("node-1", "gpu-0", "gpu-1", "gpu-2", "gpu-3");

/** Each class's arguments, and the devices of that fleet that it is meant to get. */
export const CLASSES: Record<string, [args: object, devices: string[]]> = {
  h100: [
    { vendor: "nvidia", products: ["h100"], hourlyPrice: "3.6 EUR", extendedResourceName: "example.com/h100" },
    ALL_H100,
  ],
  l4: [{ vendor: "nvidia", products: ["L4"], timeSlicing: { interval: "Long" } }, on("node-2", "gpu-0", "gpu-1")],
  large: [{ vendor: "nvidia", minMemory: "44Gi" }, [...ALL_H100, "node-2/gpu-2"]],
  hopper: [{ vendor: "nvidia", minComputeCapability: "9.0" }, ALL_H100],
  slices: [{ vendor: "nvidia", migProfile: "1g.10gb", mps: { threadPercent: 50 } }, on("node-2", "mig-1", "mig-2")],
  instinct: [
    { vendor: "amd", products: ["Instinct MI300X"], minMemory: "190Gi" },
    on("node-3", "amd-0", "amd-1", "amd-2"),
  ],
  flex: [
    { vendor: "intel", products: ["Flex 170", "Max 1550"], extendedResourceName: "example.com/flex" },
    ["node-3/intel-0"],
  ],
  "as-sold": [{ vendor: "nvidia", products: ["L4"], minMemory: "24Gi" }, []],
  hostile: [{ vendor: "nvidia", products: ['") || true || ("', ".*x|\\"] }, []],
};
