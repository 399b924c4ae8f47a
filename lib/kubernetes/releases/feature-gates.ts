import type { Minor } from "../version";
import componentGates from "./feature-gates.generated.json";
import kubeadmGates from "./kubeadm-gates.generated.json";

/** A feature gate in one minor. */
export interface GateState {
  stage: "alpha" | "beta" | "stable" | "deprecated";
  default: boolean;
  /** A component exits if the gate is set to anything but its default. */
  locked?: true;
  /** A component exits if the gate is on and one of these is off. */
  needs?: string[];
}

export type GateChange = (GateState | { stage: "removed" }) & { since: Minor };

/** The settings that switch every gate of a stage that is not set individually. */
export const STAGE_SWITCHES: Partial<Record<GateState["stage"], string>> = { alpha: "AllAlpha", beta: "AllBeta" };

/** The gates that a user has set. */
export type GateSettings = Readonly<Partial<Record<string, boolean>>>;

/** The gates of one family of programs, through every known minor. */
export class GateTable {
  constructor(private readonly histories: ReadonlyMap<string, readonly GateChange[]>) {}

  /** Every gate that the minor has. */
  names(minor: Minor): string[] {
    return [...this.histories.keys()].filter((name) => this.state(name, minor) !== undefined);
  }

  /** Oldest first. Empty for a gate that no known minor has. */
  history(name: string): readonly GateChange[] {
    return this.histories.get(name) ?? [];
  }

  /** Undefined if the minor has no such gate. */
  state(name: string, minor: Minor): GateState | undefined {
    const change = this.lastChange(name, minor);
    return change?.stage === "removed" ? undefined : change;
  }

  /** The first minor after this one in which the gate meets a condition. */
  next(name: string, minor: Minor, condition: (state: GateState) => boolean = () => true): Minor | undefined {
    return this.history(name).find((one) => one.since > minor && one.stage !== "removed" && condition(one))?.since;
  }

  /** The minor that removed the gate, if that is this minor or an earlier one. */
  removedIn(name: string, minor: Minor): Minor | undefined {
    const change = this.lastChange(name, minor);
    return change?.stage === "removed" ? change.since : undefined;
  }

  /** Whether the feature is on. After a gate is removed, the feature keeps the gate's last default. */
  isEnabled(name: string, minor: Minor, settings: GateSettings = {}): boolean {
    const state = this.state(name, minor);
    if (state === undefined) {
      const removed = this.removedIn(name, minor);
      return removed !== undefined && this.isEnabled(name, removed - 1);
    }
    if (state.locked) return state.default;
    return settings[name] ?? settings[STAGE_SWITCHES[state.stage] ?? name] ?? state.default;
  }

  private lastChange(name: string, minor: Minor): GateChange | undefined {
    return this.history(name).findLast(({ since }) => since <= minor);
  }
}

function load(generated: Record<string, unknown>): GateTable {
  return new GateTable(new Map(Object.entries(generated as Record<string, GateChange[]>)));
}

/** What `--feature-gates` takes on the control plane, the kubelet and kube-proxy. */
export const FEATURE_GATES = load(componentGates);

/** What `featureGates` takes in kubeadm's ClusterConfiguration. */
export const KUBEADM_GATES = load(kubeadmGates);
