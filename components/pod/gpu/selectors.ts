import { GpuVendor, VENDORS } from "../../../lib/kubernetes/dra/vendors";

export interface DeviceFilter {
  readonly vendor: GpuVendor;
  readonly products?: readonly string[];
  readonly minMemory?: string;
  readonly minComputeCapability?: string;
  readonly migProfile?: string;
}

/** JSON's string syntax is also CEL's. */
export const celLiteral = (value: string | readonly string[]) => JSON.stringify(value);

/** The CEL selectors for a device. Each starts with `has`, because reading a missing attribute aborts the allocation. */
export function selectorsOf(wanted: DeviceFilter): string[] {
  const { vendor, products, minMemory, minComputeCapability, migProfile } = wanted;
  const { driver, product } = VENDORS[vendor];
  const having = (table: "attributes" | "capacity", name: string, test: string) => {
    const value = `device.${table}[${celLiteral(driver)}].${name}`;
    return `has(${value}) && ${value}${test}`;
  };
  const usable = {
    nvidia: having("attributes", "type", ` == ${celLiteral(migProfile === undefined ? "gpu" : "mig")}`),
    amd: having("attributes", "type", ` == "amdgpu"`),
    // Devices with any other driver are bound to VFIO, for virtual machines.
    intel: having("attributes", "driver", ` in ["i915", "xe"]`),
  };
  return [
    `device.driver == ${celLiteral(driver)}`,
    usable[vendor],
    migProfile && having("attributes", "profile", ` == ${celLiteral(migProfile)}`),
    products && having("attributes", product, `.lowerAscii().matches(${celLiteral(productPattern(products))})`),
    minMemory && having("capacity", "memory", `.compareTo(quantity(${celLiteral(minMemory)})) >= 0`),
    minComputeCapability &&
      having(
        "attributes",
        "cudaComputeCapability",
        `.compareTo(semver(${celLiteral(`${minComputeCapability}.0`)})) >= 0`,
      ),
  ].filter((selector): selector is string => Boolean(selector));
}

/** Matches only the letters and digits of each name, since drivers separate words with spaces, hyphens or underscores. */
export function productPattern(products: readonly string[]): string {
  const gap = "[^a-z0-9]";
  const names = products.map((name) =>
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join(`${gap}+`),
  );
  return `(^|${gap})(${names.join("|")})($|${gap})`;
}
