import type { Field } from "../../../lib/util/field";
import { workloadOf } from "../../../lib/contracts/gpu/allocations";
import { Label } from "../../../lib/contracts/labels";
import { labelOf, nameOf, namespaceOf } from "../../../lib/kubernetes/metadata";
import { byName } from "../../../lib/util/natural-order";
import { CRITICALITIES } from "../../criticality";
import type { Selection } from "./classes";
import type { Device, DeviceIndex } from "./devices";
import { mayRunOn } from "./node-fit";
import { Allocator } from "./allocator";
import type { Snapshot } from "./snapshot";

export interface Loss {
  readonly nodes: readonly string[];
  readonly devices: readonly Device[];
}

/** Pods that would have to move together, since they share claims. */
export interface Displaced {
  readonly businessService?: string;
  readonly criticality?: string;
  readonly namespace: string;
  readonly workloads: readonly string[];
  readonly pods: readonly string[];
  readonly fits: boolean;
  /** The node to which they would move. */
  readonly node?: string;
}

interface Group {
  readonly claims: Field[];
  readonly pods: Field[];
}

/** Places the displaced pods on the remaining devices: the most critical first, and then the largest. */
export function simulateLoss(
  lost: Loss,
  snapshot: Snapshot,
  index: DeviceIndex,
  classes: ReadonlyMap<string, Selection>,
): Displaced[] {
  const isGone = (device: Device) =>
    lost.nodes.includes(device.node ?? "") || lost.devices.some((other) => isOnSameGpu(device, other));
  const affected = new Set(index.devices.filter(isGone).flatMap(({ holders }) => holders));
  const groups = groupsOf(snapshot).filter(({ claims }) => claims.some((claim) => affected.has(claim)));

  const moving = new Set(groups.flatMap(({ claims }) => claims));
  const taken = new Set(index.devices.filter(({ holders }) => holders.some((claim) => !moving.has(claim))));
  const remaining = index.devices.filter((device) => !isGone(device));
  const freeAmong = (devices: readonly Device[]) => devices.filter((device) => !taken.has(device)).length;
  const allocator = new Allocator(index, classes);

  function place({ claims, pods }: Group): string | undefined {
    const options = [...index.schedulableNodes]
      .filter(([name, node]) => !lost.nodes.includes(name) && pods.every((pod) => mayRunOn(pod, node)))
      .map(([name]) => ({ name, devices: remaining.filter((device) => (device.node ?? name) === name) }))
      // The fullest node is tried first, which leaves room for a larger claim.
      .sort((a, b) => freeAmong(a.devices) - freeAmong(b.devices));
    for (const { name, devices } of options) {
      const found = allocator.allocate(claims, devices, [...taken]);
      for (const device of found ?? []) taken.add(device);
      if (found) return name;
    }
    return undefined;
  }

  const described = groups.map((group) => {
    const namespace = namespaceOf(group.claims[0] as Field);
    const namespaceObject = snapshot.namespaces.find((one) => nameOf(one) === namespace);
    const [businessService, criticality] = [Label.businessService, Label.criticality].map(
      (key) => namespaceObject && labelOf(namespaceObject, key),
    );
    const size = index.devices.filter(({ holders }) => holders.some((claim) => group.claims.includes(claim))).length;
    const pods = group.pods.map(nameOf).sort(byName);
    const workloads = [...new Set(group.pods.map(workloadOf))].sort();
    const rank = CRITICALITIES.indexOf(criticality ?? "");
    return { group, size, rank, facts: { businessService, criticality, namespace, workloads, pods } };
  });
  return described
    .sort((a, b) => b.rank - a.rank || b.size - a.size || byName(a.facts.pods.join(), b.facts.pods.join()))
    .map(({ group, facts }) => {
      const node = place(group);
      return { ...facts, fits: node !== undefined, node };
    });
}

/** Partitions of the same GPU use the same counters. */
function isOnSameGpu(one: Device, other: Device): boolean {
  return one === other || [...one.consumes.keys()].some((counter) => other.consumes.has(counter));
}

function groupsOf({ claims, podsOf }: Snapshot): Group[] {
  const byPod = new Map<Field, Group>();
  for (const claim of claims) {
    const pods = podsOf(claim);
    const joined = [...new Set(pods.flatMap((pod) => byPod.get(pod) ?? []))];
    const group = {
      claims: [...joined.flatMap((other) => other.claims), claim],
      pods: [...new Set([...joined.flatMap((other) => other.pods), ...pods])],
    };
    for (const pod of group.pods) byPod.set(pod, group);
  }
  return [...new Set(byPod.values())];
}
