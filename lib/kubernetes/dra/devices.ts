import type { Field } from "../../util/field";

/** What a selector sees of a device. Its maps are keyed by names in full, such as `gpu.nvidia.com/type`. */
export interface DeviceFacts {
  readonly driver: string;
  readonly attributes: ReadonlyMap<string, Attribute>;
  /** The values are Kubernetes quantities. */
  readonly capacity: ReadonlyMap<string, string>;
  readonly allowMultipleAllocations: boolean;
}

/** An attribute as in a ResourceSlice. Exactly one field is set. */
export interface Attribute {
  readonly string?: string;
  readonly int?: number;
  readonly bool?: boolean;
  readonly version?: string;
  readonly strings?: readonly string[];
  readonly ints?: readonly number[];
  readonly bools?: readonly boolean[];
  readonly versions?: readonly string[];
}

/** Reads an item of a ResourceSlice's `devices`. */
export function factsOf(driver: string, device: Field): DeviceFacts {
  const inFull = ({ key }: Field) => (String(key).includes("/") ? String(key) : `${driver}/${key}`);
  const table = <Value>(name: string, read: (entry: Field) => Value) =>
    new Map(
      device
        .get(name)
        .entries()
        .map((entry) => [inFull(entry), read(entry)]),
    );
  return {
    driver,
    attributes: table("attributes", ({ raw }) => raw as Attribute),
    capacity: table("capacity", (entry) => entry.get("value").scalar() ?? "0"),
    allowMultipleAllocations: device.get("allowMultipleAllocations").boolean() === true,
  };
}
