import type { Field } from "../../../lib/util/field";
import { Multimap } from "../../../lib/util/multimap";
import { factsOf, type DeviceFacts } from "../../../lib/kubernetes/dra/devices";
import { taintsAllWithoutSelector } from "../../../lib/kubernetes/dra/taint-rules";
import { devicesReservedBy } from "../../../lib/contracts/gpu/allocations";
import { Annotation } from "../../../lib/contracts/labels";
import { parseQuantity } from "../../../lib/kubernetes/quantity";
import { annotationOf, hasCondition, nameOf } from "../../../lib/kubernetes/metadata";
import { byName } from "../../../lib/util/natural-order";
import type { Snapshot } from "./snapshot";

export interface Taint {
  readonly key: string;
  readonly effect: string;
  readonly reason?: string;
}

export interface Device {
  /** `driver/pool/name`. */
  readonly id: string;
  readonly pool: string;
  readonly name: string;
  /** Absent for a device that several nodes can reach. */
  readonly node: string | undefined;
  readonly facts: DeviceFacts;
  readonly taints: readonly Taint[];
  /** How much it uses of each counter that it shares with other partitions of the same GPU. */
  readonly consumes: ReadonlyMap<string, number>;
  /** The claims that it is allocated to. */
  readonly holders: readonly Field[];
}

/**
 * A held device counts as held even if it is tainted. A device is unavailable if its node accepts no pods, or if a held
 * partition overlaps it.
 */
export type DeviceState = "free" | "held" | "tainted" | "unavailable";

export const idOf = (driver: string, pool: string, device: string) => `${driver}/${pool}/${device}`;

/** The devices that drivers publish. */
export class DeviceIndex {
  readonly devices: readonly Device[];
  /** The nodes that accept new pods. */
  readonly schedulableNodes: ReadonlyMap<string, Field>;
  private readonly counters: ReadonlyMap<string, number>;
  private readonly heldByPool = new Multimap<Device>();

  constructor({ slices, claims, taintRules, nodes, version }: Snapshot) {
    const rules = taintRules.filter(
      (rule) => rule.get("spec", "deviceSelector").isPresent || taintsAllWithoutSelector(version),
    );
    const current = newestGenerations(slices);
    const holders = new Multimap<Field>();
    for (const claim of claims)
      for (const { driver, pool, device } of devicesReservedBy(claim)) holders.add(idOf(driver, pool, device), claim);
    this.devices = current.flatMap((spec) => devicesIn(spec, rules, holders)).sort((a, b) => byName(a.id, b.id));
    this.counters = new Map(current.flatMap((spec) => amountsIn(poolOf(spec), spec.get("sharedCounters"), "name")));
    this.schedulableNodes = new Map(nodes.filter(isSchedulable).map((node) => [nameOf(node), node]));
    for (const device of this.devices) if (device.holders.length > 0) this.heldByPool.add(device.pool, device);
  }

  stateOf(device: Device): DeviceState {
    if (device.holders.length > 0) return "held";
    if (device.taints.length > 0) return "tainted";
    const isReachable = device.node === undefined || this.schedulableNodes.has(device.node);
    return isReachable && this.fitsBeside(device, this.heldByPool.get(device.pool)) ? "free" : "unavailable";
  }

  fitsBeside(device: Device, taken: readonly Device[]): boolean {
    return [...device.consumes].every(([counter, amount]) => {
      const used = taken.reduce((sum, other) => sum + (other.consumes.get(counter) ?? 0), 0);
      return used + amount <= (this.counters.get(counter) ?? 0);
    });
  }
}

const poolOf = (spec: Field) => `${spec.get("driver").text() ?? ""}/${spec.get("pool", "name").text() ?? ""}`;

/** A driver replaces a pool's slices one by one, and the scheduler ignores the old ones. */
function newestGenerations(slices: readonly Field[]): Field[] {
  const specs = slices.map((slice) => slice.get("spec"));
  const generationOf = (spec: Field) => spec.get("pool", "generation").number() ?? 0;
  const newest = new Map<string, number>();
  for (const spec of specs) newest.set(poolOf(spec), Math.max(newest.get(poolOf(spec)) ?? 0, generationOf(spec)));
  return specs.filter((spec) => generationOf(spec) === newest.get(poolOf(spec)));
}

function devicesIn(spec: Field, rules: readonly Field[], holders: Multimap<Field>): Device[] {
  const [driver = "", pool = ""] = [spec.get("driver").text(), spec.get("pool", "name").text()];
  return spec
    .get("devices")
    .items()
    .map((device) => {
      const name = device.get("name").text() ?? "";
      const id = idOf(driver, pool, name);
      const fromRules = rules
        .filter((rule) => isSelectedBy(rule.get("spec", "deviceSelector"), { driver, pool, device: name }))
        .map((rule) => taintOf(rule.get("spec", "taint"), annotationOf(rule, Annotation.quarantineReason)));
      const own = device
        .get("taints")
        .items()
        .map((taint) => taintOf(taint));
      return {
        ...{ id, pool, name },
        node: spec.get("nodeName").text() ?? device.get("nodeName").text(),
        facts: factsOf(driver, device),
        taints: [...own, ...fromRules].filter(({ effect }) => effect === "NoSchedule" || effect === "NoExecute"),
        consumes: new Map(amountsIn(poolOf(spec), device.get("consumesCounters"), "counterSet")),
        holders: holders.get(id),
      };
    });
}

function isSelectedBy(selector: Field, device: Record<string, string>): boolean {
  return Object.entries(device).every(([key, value]) => (selector.get(key).text() ?? value) === value);
}

function taintOf(taint: Field, reason?: string): Taint {
  return { key: taint.get("key").text() ?? "", effect: taint.get("effect").text() ?? "", reason };
}

function amountsIn(pool: string, sets: Field, nameKey: string): [string, number][] {
  return sets.items().flatMap((set) =>
    set
      .get("counters")
      .entries()
      .map((counter): [string, number] => [
        `${pool}/${set.get(nameKey).text() ?? ""}/${counter.key}`,
        parseQuantity(counter.get("value").scalar() ?? "") ?? 0,
      ]),
  );
}

function isSchedulable(node: Field): boolean {
  return hasCondition(node, "Ready") && node.get("spec", "unschedulable").boolean() !== true;
}
