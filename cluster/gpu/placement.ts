import type { Field } from "../../kubernetes/field";
import { select, type Selection } from "./classes";
import type { Device, Fleet } from "./fleet";

/** One device that a claim needs. */
interface Need {
  readonly candidates: readonly Device[];
  readonly constraints: readonly Constraint[];
}

interface Constraint {
  /** The same object for all the needs that it covers. */
  readonly source: Field;
  readonly attribute: string;
  readonly isDistinct: boolean;
}

/** A search that has not ended by then is one for which there is no room. */
const MOST_STEPS = 100_000;

/** Finds devices for claims that go to one node together, as the scheduler would. */
export class Placer {
  constructor(
    private readonly fleet: Fleet,
    private readonly classes: ReadonlyMap<string, Selection>,
  ) {}

  /** `onNode` are all the devices that the node reaches, and `taken` those that stay in use. */
  place(claims: readonly Field[], onNode: readonly Device[], taken: readonly Device[]): Device[] | undefined {
    const requests = claims.flatMap((claim) => {
      const devices = claim.get("spec", "devices");
      return devices
        .get("requests")
        .items()
        .map((request) => this.alternativesOf(request, devices.get("constraints"), onNode));
    });
    const combinations = requests.reduce<Need[][]>(
      (ways, choices) => ways.flatMap((way) => choices.map((needs) => [...way, ...needs])),
      [[]],
    );
    for (const needs of combinations) {
      const found = this.search(needs, taken);
      if (found) return found;
    }
    return undefined;
  }

  private alternativesOf(request: Field, allConstraints: Field, onNode: readonly Device[]): Need[][] {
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
      // With no count it asks for all, and so cannot go where any is in use.
      const count = choice.get("count").number() ?? Math.max(candidates.length, 1);
      return Array<Need>(count).fill({ candidates, constraints });
    });
  }

  private search(needs: readonly Need[], taken: readonly Device[]): Device[] | undefined {
    const meets = (device: Device, { source, attribute, isDistinct }: Constraint, chosen: readonly Device[]) => {
      const valueOf = ({ facts }: Device) => JSON.stringify(facts.attributes.get(attribute));
      const peers = chosen.filter((_, at) => needs[at]?.constraints.some((other) => other.source === source));
      return (
        device.facts.attributes.has(attribute) &&
        peers.every((peer) => (valueOf(peer) !== valueOf(device)) === isDistinct)
      );
    };
    let steps = 0;
    const extend = (chosen: readonly Device[]): Device[] | undefined => {
      const [need, last] = [needs[chosen.length], chosen.at(-1)];
      if (!need) return [...chosen];
      // The needs of one request are alike, so their devices are tried in one order only.
      const from = last && needs[chosen.length - 1] === need ? need.candidates.indexOf(last) + 1 : 0;
      const inUse = [...taken, ...chosen];
      for (const device of need.candidates.slice(from)) {
        if (++steps > MOST_STEPS) return undefined;
        const isFree = device.taints.length === 0 && !inUse.includes(device) && this.fleet.fitsBeside(device, inUse);
        const found =
          isFree && need.constraints.every((one) => meets(device, one, chosen)) && extend([...chosen, device]);
        if (found) return found;
      }
      return undefined;
    };
    return extend([]);
  }
}
