import type { Field } from "../../kubernetes/field";
import { workloadOf } from "../../kubernetes/gpu/holdings";
import { Label } from "../../kubernetes/labels";
import { byName, labelOf, nameOf, namespaceOf } from "../list";
import type { Selection } from "./classes";
import type { Device, Fleet } from "./fleet";
import { mayRunOn } from "./node-fit";
import { Placer } from "./placement";
import type { Snapshot } from "./snapshot";

export interface Lost {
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
  /** Where they would go. */
  readonly node?: string;
}

interface Group {
  readonly claims: Field[];
  readonly pods: Field[];
}

const CRITICALITIES = ["standard", "important", "critical"];

/** Places what the loss displaces on the devices that are left: the most critical first, and then the largest. */
export function afterLosing(
  lost: Lost,
  snapshot: Snapshot,
  fleet: Fleet,
  classes: ReadonlyMap<string, Selection>,
): Displaced[] {
  const isGone = (device: Device) =>
    lost.nodes.includes(device.node ?? "") || lost.devices.some((other) => isOnOneCard(device, other));
  const hit = new Set(fleet.devices.filter(isGone).flatMap(({ holders }) => holders));
  const groups = groupsOf(snapshot).filter(({ claims }) => claims.some((claim) => hit.has(claim)));

  const moving = new Set(groups.flatMap(({ claims }) => claims));
  const taken = new Set(fleet.devices.filter(({ holders }) => holders.some((claim) => !moving.has(claim))));
  const left = fleet.devices.filter((device) => !isGone(device));
  const freeAmong = (devices: readonly Device[]) => devices.filter((device) => !taken.has(device)).length;
  const placer = new Placer(fleet, classes);

  function place({ claims, pods }: Group): string | undefined {
    const options = [...fleet.workingNodes]
      .filter(([name, node]) => !lost.nodes.includes(name) && pods.every((pod) => mayRunOn(pod, node)))
      .map(([name]) => ({ name, devices: left.filter((device) => (device.node ?? name) === name) }))
      // The fullest node first, which keeps room for a larger claim.
      .sort((a, b) => freeAmong(a.devices) - freeAmong(b.devices));
    for (const { name, devices } of options) {
      const found = placer.place(claims, devices, [...taken]);
      for (const device of found ?? []) taken.add(device);
      if (found) return name;
    }
    return undefined;
  }

  const described = groups.map((group) => {
    const namespace = namespaceOf(group.claims[0] as Field);
    const home = snapshot.namespaces.find((one) => nameOf(one) === namespace);
    const [businessService, criticality] = [Label.businessService, Label.criticality].map(
      (key) => home && labelOf(home, key),
    );
    const size = fleet.devices.filter(({ holders }) => holders.some((claim) => group.claims.includes(claim))).length;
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

/** Partitions draw on the counters of the GPU that they are parts of. */
function isOnOneCard(one: Device, other: Device): boolean {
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
