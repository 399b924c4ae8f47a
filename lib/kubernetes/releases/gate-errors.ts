import type { Minor } from "../version";
import { STAGE_SWITCHES, type GateSettings, type GateTable } from "./feature-gates";

/** Why a program exits at start because of its feature gates. `gate` names the setting that causes it. */
export type GateError = { readonly gate: string } & (
  | { readonly reason: "unknown" }
  | { readonly reason: "too-new"; readonly arrives: Minor }
  | { readonly reason: "removed"; readonly removed: Minor; readonly lastDefault: boolean }
  | { readonly reason: "locked"; readonly to: boolean }
  | UnmetDependency
);

interface UnmetDependency {
  readonly gate: string;
  readonly reason: "dependency";
  readonly dependent: string;
  readonly needs: string;
}

/**
 * The error for one setting in this minor, if any. An emulated version changes which gates are locked, but does not
 * restore a removed gate.
 */
export function gateErrorOf(
  table: GateTable,
  minor: Minor,
  gate: string,
  value: boolean | undefined,
  emulated = minor,
): GateError | undefined {
  if (table.state(gate, minor)) {
    const state = table.state(gate, emulated);
    return state?.locked && value === !state.default ? { gate, reason: "locked", to: state.default } : undefined;
  }
  const removed = table.removedIn(gate, minor);
  if (removed !== undefined) return { gate, reason: "removed", removed, lastDefault: table.isEnabled(gate, minor) };
  const arrives = table.next(gate, minor);
  return arrives === undefined ? { gate, reason: "unknown" } : { gate, reason: "too-new", arrives };
}

/** The gates that these settings leave on while a gate that they need is off. */
export function unmetDependencies(table: GateTable, minor: Minor, settings: GateSettings): UnmetDependency[] {
  const isOn = (gate: string) => table.isEnabled(gate, minor, settings);
  const switchOf = (gate: string) => STAGE_SWITCHES[table.state(gate, minor)?.stage ?? "stable"] ?? gate;
  return table.names(minor).flatMap((dependent) => {
    const unmet = isOn(dependent) ? (table.state(dependent, minor)?.needs ?? []).filter((gate) => !isOn(gate)) : [];
    return unmet.map((needs) => {
      const causes = [needs, dependent, switchOf(needs), switchOf(dependent)];
      return { gate: causes.find((gate) => gate in settings) ?? dependent, reason: "dependency", dependent, needs };
    });
  });
}
