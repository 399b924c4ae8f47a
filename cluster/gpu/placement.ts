import type { Field } from "../../kubernetes/field";
import type { Attribute } from "../../kubernetes/gpu/devices";
import { labelsOf, matches, selectorOf } from "../../kubernetes/label-selector";
import { select, type Selection } from "./classes";
import type { Device, Fleet } from "./fleet";

/** One device that a claim needs. */
interface Need {
  readonly candidates: readonly Device[];
  /** The constraints that it is under, as a key of its claim's own and an attribute. */
  readonly alignedBy: readonly (readonly [key: string, attribute: string])[];
  /** Needs of one request are alike, so their devices are tried in one order only. */
  readonly request: string;
}

/** A search that has not ended by then is one for which there is no room. */
const MOST_STEPS = 100_000;

/** Finds devices for claims that go to one node together, as the scheduler would. */
export class Placer {
  constructor(
    private readonly fleet: Fleet,
    private readonly classes: ReadonlyMap<string, Selection>,
  ) {}

  /** Undefined if `free` does not have them. `taken` are the devices that stay in use. */
  place(claims: readonly Field[], free: readonly Device[], taken: readonly Device[]): Device[] | undefined {
    for (const needs of this.waysToSatisfy(claims, free)) {
      const found = this.search(needs, taken);
      if (found) return found;
    }
    return undefined;
  }

  /** One for each combination of the requests' alternatives. */
  private waysToSatisfy(claims: readonly Field[], free: readonly Device[]): Need[][] {
    const requests = claims.flatMap((claim, at) => {
      const devices = claim.get("spec", "devices");
      return devices
        .get("requests")
        .items()
        .map((request) => this.alternativesOf(request, devices.get("constraints"), `${at}`, free));
    });
    return requests.reduce<Need[][]>(
      (ways, choices) => ways.flatMap((way) => choices.map((needs) => [...way, ...needs])),
      [[]],
    );
  }

  private alternativesOf(request: Field, constraints: Field, claimKey: string, free: readonly Device[]): Need[][] {
    const name = request.get("name").text() ?? "";
    const choices = request.get("exactly").isPresent ? [request.get("exactly")] : request.get("firstAvailable").items();
    return choices.map((choice) => {
      if (choice.get("adminAccess").boolean()) return [];
      const ofClass = new Set(this.classes.get(choice.get("deviceClassName").text() ?? "")?.devices);
      const { devices: candidates } = select(
        choice,
        free.filter((device) => ofClass.has(device)),
      );
      const names = [name, `${name}/${choice.get("name").text() ?? ""}`];
      const alignedBy = constraints.items().flatMap((constraint) => {
        const [attribute, covered] = [constraint.get("matchAttribute").text(), constraint.get("requests").texts()];
        const applies = covered.length === 0 || covered.some((one) => names.includes(one));
        return attribute !== undefined && applies ? [[`${claimKey}/${constraint.key}`, attribute] as const] : [];
      });
      const count = choice.get("count").number() ?? Math.max(candidates.length, 1);
      return Array<Need>(count).fill({ candidates, alignedBy, request: `${claimKey}/${name}` });
    });
  }

  private search(needs: readonly Need[], taken: readonly Device[]): Device[] | undefined {
    let steps = 0;
    const extend = (chosen: readonly Device[], values: ReadonlyMap<string, string>): Device[] | undefined => {
      const [need, previous, last] = [needs[chosen.length], needs[chosen.length - 1], chosen.at(-1)];
      if (!need) return [...chosen];
      const from = last && previous?.request === need.request ? need.candidates.indexOf(last) + 1 : 0;
      for (const device of need.candidates.slice(from)) {
        if (++steps > MOST_STEPS) return undefined;
        const own = need.alignedBy.map(
          ([key, attribute]) => [key, textOf(device.facts.attributes.get(attribute))] as const,
        );
        const isAligned = own.every(([key, value]) => value !== "" && (values.get(key) ?? value) === value);
        if (chosen.includes(device) || !isAligned || !this.fleet.fitsBeside(device, [...taken, ...chosen])) continue;
        const found = extend([...chosen, device], new Map([...values, ...own]));
        if (found) return found;
      }
      return undefined;
    };
    return extend([], new Map());
  }
}

const textOf = (attribute: Attribute | undefined) => (attribute ? JSON.stringify(attribute) : "");

/** By the pod's node selector, required node affinity and tolerations. */
export function mayRunOn(pod: Field, node: Field): boolean {
  const spec = pod.get("spec");
  const labels = labelsOf(node.get("metadata")) ?? {};
  const terms = spec
    .get("affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms")
    .items();
  const tolerates = (taint: Field) =>
    spec
      .get("tolerations")
      .items()
      .some((toleration) => {
        const agrees = (key: string) => (toleration.get(key).text() ?? "") === (taint.get(key).text() ?? "");
        const agreesOrAny = (key: string) => !toleration.get(key).text() || agrees(key);
        return (
          agreesOrAny("key") &&
          agreesOrAny("effect") &&
          (toleration.get("operator").raw === "Exists" || agrees("value"))
        );
      });
  return (
    spec
      .get("nodeSelector")
      .entries()
      .every(({ key, raw }) => labels[key] === raw) &&
    (terms.length === 0 || terms.some((term) => matches(selectorOf(term) ?? [], labels))) &&
    node
      .get("spec", "taints")
      .items()
      .every((taint) => taint.get("effect").raw === "PreferNoSchedule" || tolerates(taint))
  );
}
