import type { Field } from "../../../lib/util/field";
import { expressionsIn } from "../../../lib/kubernetes/dra/claim-spec";
import { compileSelector, selects, type SelectorError } from "../../../lib/kubernetes/dra/selector";
import { nameOf } from "../../../lib/kubernetes/metadata";
import { byName } from "../../../lib/util/natural-order";
import type { Device } from "./devices";

export interface Selection {
  readonly devices: readonly Device[];
  /** The first device for which a selector could not be evaluated. */
  readonly fault?: SelectorError & { readonly device: string };
}

/** The devices that pass the selectors of a DeviceClass's spec, or of a claim's request. */
export function select(owner: Field, among: readonly Device[]): Selection {
  const selectors = expressionsIn(owner).map((expression) => compileSelector(expression.text() ?? ""));
  const devices: Device[] = [];
  let fault: Selection["fault"];
  for (const device of among) {
    const verdict = selects(selectors, device.facts);
    if (verdict === true) devices.push(device);
    else if (verdict !== false) fault ??= { ...verdict, device: device.id };
  }
  return { devices, fault };
}

/** Returns the selected devices of each class, sorted by the class's name. */
export function selectByClass(classes: readonly Field[], devices: readonly Device[]): Map<string, Selection> {
  const sorted = classes.toSorted((a, b) => byName(nameOf(a), nameOf(b)));
  return new Map(sorted.map((one) => [nameOf(one), select(one.get("spec"), devices)]));
}
