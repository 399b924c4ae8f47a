/** Who makes a GPU, and so which driver publishes it. */
export const GpuVendor = { Nvidia: "nvidia", Amd: "amd", Intel: "intel" } as const;
export type GpuVendor = (typeof GpuVendor)[keyof typeof GpuVendor];

export interface VendorFacts {
  /** The DRA driver's name, which is also the domain of its attributes. */
  readonly driver: string;
  /** The DeviceClasses that the driver's chart installs. */
  readonly stockClasses: readonly string[];
  /** A pattern for the extended resources of the vendor's device plugin. It is valid in JavaScript and in RE2. */
  readonly pluginResources: string;
  /** The attribute with the product's name. */
  readonly product: string;
  readonly numaNode?: string;
}

export const VENDORS: Readonly<Record<GpuVendor, VendorFacts>> = {
  nvidia: {
    driver: "gpu.nvidia.com",
    stockClasses: ["gpu.nvidia.com", "mig.nvidia.com", "vfio.gpu.nvidia.com"],
    // NVIDIA's network cards use the same domain. A passed-through GPU has its product's name in capitals.
    pluginResources: "^nvidia[.]com/(p?gpu|mig-|[A-Z])",
    product: "productName",
    numaNode: "resource.kubernetes.io/numaNode",
  },
  amd: {
    driver: "gpu.amd.com",
    stockClasses: ["gpu.amd.com"],
    pluginResources: "^amd[.]com/(gpu|[a-z]px_nps)",
    product: "productName",
    numaNode: "gpu.amd.com/numaNode",
  },
  intel: {
    driver: "gpu.intel.com",
    stockClasses: ["gpu.intel.com", "gpu-vfio.intel.com"],
    pluginResources: "^gpu[.]intel[.]com/",
    product: "model",
  },
};

/** Distinguishes GPU drivers from others, such as those of network cards. */
export const isGpuDriver = (driver: string) => /gpu|gaudi/.test(driver);

export const PCIE_ROOT = "resource.kubernetes.io/pcieRoot";

export const STOCK_CLASSES = Object.values(VENDORS).flatMap(({ stockClasses }) => stockClasses);

/** This prefix and a DeviceClass's name form an extended resource that requests that class. */
export const IMPLICIT_RESOURCE = "deviceclass.resource.kubernetes.io/";

/** The extended resources through which a pod may get a GPU with no claim of its own. */
export const GPU_RESOURCES = [
  ...Object.values(VENDORS).map(({ pluginResources }) => pluginResources),
  `^${IMPLICIT_RESOURCE.replaceAll(".", "[.]")}`,
  "/.*gpu",
].join("|");
