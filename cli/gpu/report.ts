import { ClusterClient, type ClusterAddress } from "../../cluster/client";
import { accessIn, type Access } from "../../cluster/gpu/access";
import { selectByClass } from "../../cluster/gpu/classes";
import { Fleet, idOf, type Device, type DeviceState, type Taint } from "../../cluster/gpu/fleet";
import { afterLosing, type Displaced, type Lost } from "../../cluster/gpu/loss";
import { podCreators } from "../../cluster/gpu/pod-creators";
import { readSnapshot, type Snapshot } from "../../cluster/gpu/snapshot";
import { warningsOfClaim, warningsOfClass, warningsOfNode, type Warning } from "../../cluster/gpu/warnings";
import { byName, nameOf, namespaceOf } from "../../cluster/list";
import type { Field } from "../../kubernetes/field";
import { heldBy, workloadOf } from "../../kubernetes/gpu/holdings";
import { WHOLE_CLUSTER } from "../../kubernetes/rbac";
import { CannotRun } from "../../policy-pack/cannot-run";
import { suggest } from "../../policy-pack/suggestion";
import { explained } from "../cluster-error";

export interface GpuOptions extends ClusterAddress {
  readonly loseNode?: readonly string[];
  readonly loseDevice?: readonly string[];
}

// These field names are the JSON output's, and so are API.
export interface GpuReport {
  readonly context: string;
  readonly classes: readonly ClassReport[];
  /** Who may start pods in every namespace. */
  readonly clusterWideSubjects: readonly string[];
  readonly devices: readonly DeviceReport[];
  readonly holdings: readonly Holding[];
  readonly warnings: readonly Warning[];
  readonly loss?: {
    readonly nodes: readonly string[];
    readonly devices: readonly string[];
    readonly displaced: readonly Displaced[];
  };
}

export interface ClassReport {
  readonly name: string;
  readonly capacity: Readonly<Record<DeviceState | "total", number>>;
  readonly access: readonly Access[];
}

interface DeviceReport {
  readonly id: string;
  readonly node?: string;
  readonly classes: readonly string[];
  readonly state: DeviceState;
  readonly taints: readonly Taint[];
}

/** The devices of one class that one claim holds. */
interface Holding {
  readonly namespace: string;
  readonly claim: string;
  readonly class: string;
  readonly workloads: readonly string[];
  readonly pods: readonly string[];
  readonly devices: readonly string[];
}

export async function reportOnGpus(options: GpuOptions): Promise<GpuReport> {
  try {
    const client = await ClusterClient.connect(options);
    return { context: client.context, ...reportOn(await readSnapshot(client), options) };
  } catch (error) {
    throw explained(error);
  }
}

export function reportOn(snapshot: Snapshot, options: GpuOptions): Omit<GpuReport, "context"> {
  const fleet = new Fleet(snapshot);
  const selections = selectByClass(snapshot.classes, fleet.devices);
  const creators = podCreators(snapshot.roles, snapshot.bindings);
  const accessTo = accessIn(snapshot, creators);

  const classes = [...selections].map(([name, { devices }]) => {
    const capacity = { total: devices.length, free: 0, held: 0, tainted: 0, unavailable: 0 };
    for (const device of devices) capacity[fleet.stateOf(device)]++;
    return { name, capacity, access: accessTo(name), members: new Set(devices) };
  });
  const published = new Set(fleet.devices.map(({ id }) => id));
  const knownAccessTo = (name: string) => classes.find((one) => one.name === name)?.access ?? [];
  const lost = lostIn(options, snapshot, fleet);
  return {
    classes: classes.map(({ name, capacity, access }) => ({ name, capacity, access })),
    clusterWideSubjects: creators.get(WHOLE_CLUSTER) ?? [],
    devices: fleet.devices.map((device) => ({
      id: device.id,
      node: device.node,
      classes: classes.flatMap(({ name, members }) => (members.has(device) ? name : [])),
      state: fleet.stateOf(device),
      taints: device.taints,
    })),
    holdings: snapshot.claims.flatMap((claim) => holdingsOf(claim, snapshot.podsOf(claim))),
    warnings: [
      ...[...selections].flatMap(([name, selection]) => warningsOfClass(name, selection)),
      ...snapshot.nodes.flatMap((node) => warningsOfNode(node, fleet)),
      ...snapshot.claims.flatMap((claim) => warningsOfClaim(claim, published, knownAccessTo)),
    ],
    loss: lost && {
      nodes: lost.nodes,
      devices: lost.devices.map(({ id }) => id),
      displaced: afterLosing(lost, snapshot, fleet, selections),
    },
  };
}

function holdingsOf(claim: Field, pods: readonly Field[]): Holding[] {
  const held = heldBy(claim);
  return [...new Set(held.map(({ deviceClass }) => deviceClass))].map((name) => ({
    namespace: namespaceOf(claim),
    claim: nameOf(claim),
    class: name,
    workloads: [...new Set(pods.map(workloadOf))].sort(),
    pods: pods.map(nameOf).sort(byName),
    devices: held.flatMap(({ driver, pool, device, deviceClass }) =>
      deviceClass === name ? idOf(driver, pool, device) : [],
    ),
  }));
}

/** A name that matches nothing is refused: its loss would look harmless. */
function lostIn({ loseNode = [], loseDevice = [] }: GpuOptions, { nodes }: Snapshot, fleet: Fleet): Lost | undefined {
  const names = nodes.map(nameOf);
  for (const name of loseNode) {
    if (!names.includes(name)) throw new CannotRun(`There is no node "${name}". ${suggest(name, names)}`);
  }
  const find = (given: string): Device => {
    const [device, other] = fleet.devices.filter(({ id, pool, name }) => given === id || given === `${pool}/${name}`);
    if (!device)
      throw new CannotRun(
        `There is no device "${given}". Give POOL/DEVICE, as \`plimsoll gpu --format json\` lists them.`,
      );
    if (other) throw new CannotRun(`Two drivers have a device "${given}". Give ${device.id} or ${other.id}.`);
    return device;
  };
  return loseNode.length + loseDevice.length > 0 ? { nodes: loseNode, devices: loseDevice.map(find) } : undefined;
}
