import type { Field } from "../../kubernetes/field";
import { factsOf, type DeviceFacts } from "../../kubernetes/gpu/devices";
import { heldBy } from "../../kubernetes/gpu/holdings";
import { Annotation } from "../../kubernetes/labels";
import { parseQuantity } from "../../kubernetes/quantity";
import { hasCondition, annotationOf, byName, nameOf } from "../list";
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
  /** Absent for one that several nodes can reach. */
  readonly node: string | undefined;
  readonly facts: DeviceFacts;
  readonly taints: readonly Taint[];
  /** What it takes of what it shares with other partitions of one GPU. */
  readonly consumes: ReadonlyMap<string, number>;
  /** The claims that it is allocated to. */
  readonly holders: readonly Field[];
}

/** A held device counts as held even if it is tainted. One is unavailable if its node takes no pod, or a held partition overlaps it. */
export type DeviceState = "free" | "held" | "tainted" | "unavailable";

export const idOf = (driver: string, pool: string, device: string) => `${driver}/${pool}/${device}`;

/** The devices that drivers publish. */
export class Fleet {
  readonly devices: readonly Device[];
  /** The nodes that take new pods. */
  readonly workingNodes: ReadonlyMap<string, Field>;
  private readonly counters: ReadonlyMap<string, number>;
  private readonly heldByPool: ReadonlyMap<string, readonly Device[]>;

  constructor({ slices, claims, taintRules, nodes }: Snapshot) {
    const current = newestGenerations(slices);
    const holders = new Map<string, Field[]>();
    for (const claim of claims) {
      for (const { driver, pool, device } of heldBy(claim)) {
        const id = idOf(driver, pool, device);
        holders.set(id, [...(holders.get(id) ?? []), claim]);
      }
    }
    this.devices = current.flatMap((spec) => devicesIn(spec, taintRules, holders)).sort((a, b) => byName(a.id, b.id));
    this.counters = new Map(current.flatMap((spec) => amountsIn(poolOf(spec), spec.get("sharedCounters"), "name")));
    this.workingNodes = new Map(nodes.filter(takesPods).map((node) => [nameOf(node), node]));

    const held = new Map<string, Device[]>();
    for (const device of this.devices.filter(({ holders: by }) => by.length > 0)) {
      held.set(device.pool, [...(held.get(device.pool) ?? []), device]);
    }
    this.heldByPool = held;
  }

  stateOf(device: Device): DeviceState {
    if (device.holders.length > 0) return "held";
    if (device.taints.length > 0) return "tainted";
    const isReachable = device.node === undefined || this.workingNodes.has(device.node);
    return isReachable && this.fitsBeside(device, this.heldByPool.get(device.pool) ?? []) ? "free" : "unavailable";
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

function devicesIn(spec: Field, rules: readonly Field[], holders: ReadonlyMap<string, Field[]>): Device[] {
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
        holders: holders.get(id) ?? [],
      };
    });
}

function isSelectedBy(selector: Field, device: Record<string, string>): boolean {
  return (
    selector.isPresent && Object.entries(device).every(([key, value]) => (selector.get(key).text() ?? value) === value)
  );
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

function takesPods(node: Field): boolean {
  return hasCondition(node, "Ready") && node.get("spec", "unschedulable").boolean() !== true;
}
