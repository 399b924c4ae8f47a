import { FEATURE_GATES } from "../../../../lib/kubernetes/releases/feature-gates";
import { invalid, type Fault } from "../../../../lib/kubernetes/schemas/fault";
import {
  validateObject,
  type ObjectType,
  type Report,
  type ValidationContext,
} from "../../../../lib/kubernetes/validation";
import type { Minor } from "../../../../lib/kubernetes/version";
import type { Settings } from "../../../engine/settings";

/** The API server that objects are judged by. */
export class Server {
  /** The target, unless the cluster is already newer. */
  readonly minor: Minor;
  private readonly context: ValidationContext;
  private faults: Fault[] | undefined;

  constructor({ target, cluster }: Settings) {
    const minor = (this.minor = Math.max(target, cluster.version ?? target));
    this.context = { target: minor, isGateOn: (gate) => FEATURE_GATES.isEnabled(gate, minor, cluster.featureGates) };
  }

  /** Adds the faults that the server's checks beyond the schema find. Undefined if there are still none. */
  validate(object: unknown, type: ObjectType, faults?: Fault[]): Fault[] | undefined {
    this.faults = faults;
    validateObject(object, type, this.context, this.add);
    return this.faults;
  }

  private readonly add: Report = (path, message, fix, isOfNull) => {
    (this.faults ??= []).push({ ...invalid([...path], message, fix), isOfNull });
  };
}
