import type { Attribute, DeviceFacts } from "./devices";
import { PCIE_ROOT, VENDORS } from "./vendors";

/** A device as its driver publishes it, on which a selector can be tried without a cluster. */
export interface TypicalDevice extends DeviceFacts {
  readonly title: string;
  /** The stock class that selects it. */
  readonly stockClass: string;
}

function device(
  [title, driver, stockClass = driver]: [title: string, driver: string, stockClass?: string],
  attributes: Record<string, string | Attribute>,
  capacity: Record<string, string>,
): TypicalDevice {
  const inFull = (name: string) => (name.includes("/") ? name : `${driver}/${name}`);
  const withPciAttributes = {
    [PCIE_ROOT]: "pci0000:00",
    "resource.kubernetes.io/pciBusID": "0000:00:1e.0",
    ...attributes,
  };
  return {
    ...{ title, driver, stockClass, allowMultipleAllocations: false },
    attributes: new Map(
      Object.entries(withPciAttributes).map(([name, value]) => [
        inFull(name),
        typeof value === "string" ? { string: value } : value,
      ]),
    ),
    capacity: new Map(Object.entries(capacity).map(([name, value]) => [inFull(name), value])),
  };
}

const H100 = {
  ...{ uuid: "GPU-0", productName: "NVIDIA H100 80GB HBM3", brand: "Nvidia", architecture: "Hopper" },
  cudaComputeCapability: { version: "9.0.0" },
  driverVersion: { version: "580.65.6" },
  cudaDriverVersion: { version: "13.0.0" },
  "resource.kubernetes.io/numaNode": { int: 0 },
};
const ENGINES = { copyEngines: "3", decoders: "3", encoders: "0", jpegEngines: "3", ofaEngines: "0" };

export const TYPICAL_DEVICES: readonly TypicalDevice[] = [
  device(["a whole NVIDIA GPU", VENDORS.nvidia.driver], { ...H100, type: "gpu" }, { memory: "81559Mi" }),
  device(
    ["a MIG slice", VENDORS.nvidia.driver, "mig.nvidia.com"],
    { ...H100, type: "mig", profile: "3g.40gb", parentUUID: "GPU-0" },
    { memory: "40448Mi", multiprocessors: "60", ...ENGINES },
  ),
  device(
    ["an AMD GPU", VENDORS.amd.driver],
    {
      ...{ type: "amdgpu", productName: "AMD_Instinct_MI300X_OAM", deviceID: "0x74a1", partitionProfile: "spx_nps1" },
      driverVersion: { version: "6.12.12" },
      numaNode: { int: 0 },
    },
    { memory: "196592Mi", computeUnits: "304", simdUnits: "1216" },
  ),
  device(
    ["an Intel GPU", VENDORS.intel.driver],
    {
      type: "gpu",
      model: "Flex 170",
      family: "Data Center Flex",
      driver: "i915",
      pciId: "0x56c0",
      health: "Healthy",
      sriov: { bool: true },
    },
    { memory: "14248Mi", millicores: "1k" },
  ),
];

/** A device that is not a GPU, such as a network card. */
export const OTHER_DRIVERS_DEVICE: DeviceFacts = {
  driver: "another.driver.invalid",
  attributes: new Map(),
  capacity: new Map(),
  allowMultipleAllocations: false,
};
