import type { Field } from "../../../lib/util/field";
import { select, type Selection } from "./classes";
import type { Device, DeviceIndex } from "./devices";

/** One device that a claim needs. */
interface DeviceRequest {
  readonly candidates: readonly Device[];
  readonly constraints: readonly Constraint[];
}

interface Constraint {
  /** The constraint in the claim. Its identity links the devices that it covers. */
  readonly source: Field;
  readonly attribute: string;
  readonly isDistinct: boolean;
}

/** A search that takes more steps than this is treated as finding no room. */
const MAX_STEPS = 100_000;

/** Finds devices for claims that go to one node together, as the scheduler would. */
export class Allocator {
  constructor(
    private readonly index: DeviceIndex,
    private readonly classes: ReadonlyMap<string, Selection>,
  ) {}

  /** `onNode` holds all devices that the node can reach, and `taken` those that stay in use. */
  allocate(claims: readonly Field[], onNode: readonly Device[], taken: readonly Device[]): Device[] | undefined {
    const requests = claims.flatMap((claim) => {
      const devices = claim.get("spec", "devices");
      return devices
        .get("requests")
        .items()
        .map((request) => this.alternativesOf(request, devices.get("constraints"), onNode));
    });
    const combinations = requests.reduce<DeviceRequest[][]>(
      (ways, choices) => ways.flatMap((way) => choices.map((deviceRequests) => [...way, ...deviceRequests])),
      [[]],
    );
    for (const deviceRequests of combinations) {
      const found = this.search(deviceRequests, taken);
      if (found) return found;
    }
    return undefined;
  }

  private alternativesOf(request: Field, allConstraints: Field, onNode: readonly Device[]): DeviceRequest[][] {
    const name = request.get("name").text() ?? "";
    const choices = request.get("exactly").isPresent ? [request.get("exactly")] : request.get("firstAvailable").items();
    return choices.map((choice) => {
      if (choice.get("adminAccess").boolean()) return [];
      const ofClass = new Set(this.classes.get(choice.get("deviceClassName").text() ?? "")?.devices);
      const { devices: candidates } = select(
        choice,
        onNode.filter((device) => ofClass.has(device)),
      );
      const names = [name, `${name}/${choice.get("name").text() ?? ""}`];
      const constraints = allConstraints.items().flatMap((source) => {
        const [same, distinct] = [source.get("matchAttribute").text(), source.get("distinctAttribute").text()];
        const covered = source.get("requests").texts();
        const applies = covered.length === 0 || covered.some((one) => names.includes(one));
        return applies ? { source, attribute: same ?? distinct ?? "", isDistinct: same === undefined } : [];
      });
      // A request with no count asks for all matching devices, so it does not fit if any is in use.
      const count = choice.get("count").number() ?? Math.max(candidates.length, 1);
      return Array<DeviceRequest>(count).fill({ candidates, constraints });
    });
  }

  private search(deviceRequests: readonly DeviceRequest[], taken: readonly Device[]): Device[] | undefined {
    const meets = (device: Device, { source, attribute, isDistinct }: Constraint, chosen: readonly Device[]) => {
      const valueOf = ({ facts }: Device) => JSON.stringify(facts.attributes.get(attribute));
      const peers = chosen.filter((_, at) => deviceRequests[at]?.constraints.some((other) => other.source === source));
      return (
        device.facts.attributes.has(attribute) &&
        peers.every((peer) => (valueOf(peer) !== valueOf(device)) === isDistinct)
      );
    };
    let steps = 0;
    const extend = (chosen: readonly Device[]): Device[] | undefined => {
      const [request, last] = [deviceRequests[chosen.length], chosen.at(-1)];
      if (!request) return [...chosen];
      // The devices of one request are interchangeable, so they are tried in one order only.
      const from = last && deviceRequests[chosen.length - 1] === request ? request.candidates.indexOf(last) + 1 : 0;
      const inUse = [...taken, ...chosen];
      for (const device of request.candidates.slice(from)) {
        if (++steps > MAX_STEPS) return undefined;
        const isFree = device.taints.length === 0 && !inUse.includes(device) && this.index.fitsBeside(device, inUse);
        const found =
          isFree && request.constraints.every((one) => meets(device, one, chosen)) && extend([...chosen, device]);
        if (found) return found;
      }
      return undefined;
    };
    return extend([]);
  }
}
