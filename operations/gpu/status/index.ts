import type { ClusterAddress } from "../../../lib/client/kubeconfig";
import { accessIn, type Access } from "./access";
import { selectByClass } from "./classes";
import { DeviceIndex, idOf, type Device, type DeviceState, type Taint } from "./devices";
import { simulateLoss, type Displaced, type Loss } from "./loss";
import { podCreators } from "./pod-creators";
import { readSnapshot, type Snapshot } from "./snapshot";
import { warningsOfClaim, warningsOfClass, warningsOfNode, type Warning } from "./warnings";
import { nameOf, namespaceOf } from "../../../lib/kubernetes/metadata";
import { byName } from "../../../lib/util/natural-order";
import type { Field } from "../../../lib/util/field";
import { devicesReservedBy, workloadOf } from "../../../lib/contracts/gpu/allocations";
import { WHOLE_CLUSTER } from "../../../lib/kubernetes/rbac";
import { UsageError } from "../../../lib/util/errors";
import { suggest } from "../../../lib/util/suggestion";
import { withCluster } from "../../with-cluster";

export interface GpuStatusOptions extends ClusterAddress {
  readonly loseNode?: readonly string[];
  readonly loseDevice?: readonly string[];
}

// These are the fields of the JSON output, so their names are API.
export interface GpuReport {
  readonly context: string;
  readonly classes: readonly ClassReport[];
  /** The subjects that may start pods in every namespace. */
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

export function readGpuStatus(options: GpuStatusOptions): Promise<GpuReport> {
  return withCluster(options, async (client) => {
    return { context: client.context, ...analyseSnapshot(await readSnapshot(client), options) };
  });
}

export function analyseSnapshot(snapshot: Snapshot, options: GpuStatusOptions): Omit<GpuReport, "context"> {
  const index = new DeviceIndex(snapshot);
  const selections = selectByClass(snapshot.classes, index.devices);
  const creators = podCreators(snapshot.roles, snapshot.bindings);
  const accessTo = accessIn(snapshot, creators);

  const classes = [...selections].map(([name, { devices }]) => {
    const capacity = { total: devices.length, free: 0, held: 0, tainted: 0, unavailable: 0 };
    for (const device of devices) capacity[index.stateOf(device)]++;
    return { name, capacity, access: accessTo(name), members: new Set(devices) };
  });
  const published = new Set(index.devices.map(({ id }) => id));
  const knownAccessTo = (name: string) => classes.find((one) => one.name === name)?.access ?? [];
  const lost = resolveLoss(options, snapshot, index);
  return {
    classes: classes.map(({ name, capacity, access }) => ({ name, capacity, access })),
    clusterWideSubjects: creators.get(WHOLE_CLUSTER) ?? [],
    devices: index.devices.map((device) => ({
      id: device.id,
      node: device.node,
      classes: classes.flatMap(({ name, members }) => (members.has(device) ? name : [])),
      state: index.stateOf(device),
      taints: device.taints,
    })),
    holdings: snapshot.claims.flatMap((claim) => holdingsOf(claim, snapshot.podsOf(claim))),
    warnings: [
      ...[...selections].flatMap(([name, selection]) => warningsOfClass(name, selection)),
      ...snapshot.nodes.flatMap((node) => warningsOfNode(node, index)),
      ...snapshot.claims.flatMap((claim) => warningsOfClaim(claim, published, knownAccessTo)),
    ],
    loss: lost && {
      nodes: lost.nodes,
      devices: lost.devices.map(({ id }) => id),
      displaced: simulateLoss(lost, snapshot, index, selections),
    },
  };
}

/** The critical business services that would not fit after the simulated loss. */
export function criticalServicesLost({ loss: lost }: GpuReport): string[] {
  const failing = lost?.displaced.filter(({ criticality, fits }) => criticality === "critical" && !fits) ?? [];
  return [...new Set(failing.map(({ businessService, namespace }) => businessService ?? namespace))];
}

function holdingsOf(claim: Field, pods: readonly Field[]): Holding[] {
  const held = devicesReservedBy(claim);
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

/** An unknown name is an error, because its loss would look harmless. */
function resolveLoss(
  { loseNode = [], loseDevice = [] }: GpuStatusOptions,
  { nodes }: Snapshot,
  index: DeviceIndex,
): Loss | undefined {
  const names = nodes.map(nameOf);
  for (const name of loseNode) {
    if (!names.includes(name)) throw new UsageError(`There is no node "${name}". ${suggest(name, names)}`);
  }
  const find = (given: string): Device => {
    const [device, other] = index.devices.filter(({ id, pool, name }) => given === id || given === `${pool}/${name}`);
    if (!device)
      throw new UsageError(
        `There is no device "${given}". Give POOL/DEVICE, as \`plimsoll gpu --format json\` lists them.`,
      );
    if (other) throw new UsageError(`Two drivers have a device "${given}". Give ${device.id} or ${other.id}.`);
    return device;
  };
  return loseNode.length + loseDevice.length > 0 ? { nodes: loseNode, devices: loseDevice.map(find) } : undefined;
}
