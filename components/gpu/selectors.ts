import { GpuVendor, VENDORS } from "../../kubernetes/gpu/vendors";

export interface Wanted {
  readonly vendor: GpuVendor;
  readonly products?: readonly string[];
  readonly minMemory?: string;
  readonly minComputeCapability?: string;
  readonly migProfile?: string;
}

/** JSON's string syntax is also CEL's. */
export const literal = (value: string | readonly string[]) => JSON.stringify(value);

/** The CEL that a device must all satisfy. Reading what a device lacks would abort the allocation, so each test asks first. */
export function selectorsOf(wanted: Wanted): string[] {
  const { vendor, products, minMemory, minComputeCapability, migProfile } = wanted;
  const { driver, product } = VENDORS[vendor];
  const having = (table: "attributes" | "capacity", name: string, test: string) => {
    const value = `device.${table}[${literal(driver)}].${name}`;
    return `has(${value}) && ${value}${test}`;
  };
  const usable = {
    nvidia: having("attributes", "type", ` == ${literal(migProfile === undefined ? "gpu" : "mig")}`),
    amd: having("attributes", "type", ` == "amdgpu"`),
    // The rest are bound to VFIO, for virtual machines.
    intel: having("attributes", "driver", ` in ["i915", "xe"]`),
  };
  return [
    `device.driver == ${literal(driver)}`,
    usable[vendor],
    migProfile && having("attributes", "profile", ` == ${literal(migProfile)}`),
    products && having("attributes", product, `.lowerAscii().matches(${literal(productPattern(products))})`),
    minMemory && having("capacity", "memory", `.compareTo(quantity(${literal(minMemory)})) >= 0`),
    minComputeCapability &&
      having("attributes", "cudaComputeCapability", `.compareTo(semver(${literal(`${minComputeCapability}.0`)})) >= 0`),
  ].filter((selector): selector is string => Boolean(selector));
}

/** Only letters and digits of the given text reach it. Drivers part words by spaces, hyphens and underscores. */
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
