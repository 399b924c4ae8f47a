import type { Field } from "../../kubernetes/field";
import { expressionsIn } from "../../kubernetes/gpu/claim-spec";
import { compileSelector, selects, type Fault } from "../../kubernetes/gpu/selector";
import { byName, nameOf } from "../list";
import type { Device } from "./fleet";

export interface Selection {
  readonly devices: readonly Device[];
  /** The first device on which a selector gave no answer. */
  readonly fault?: Fault & { readonly device: string };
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

/** By the name of the class, in order. */
export function selectByClass(classes: readonly Field[], devices: readonly Device[]): Map<string, Selection> {
  const sorted = classes.toSorted((a, b) => byName(nameOf(a), nameOf(b)));
  return new Map(sorted.map((one) => [nameOf(one), select(one.get("spec"), devices)]));
}
