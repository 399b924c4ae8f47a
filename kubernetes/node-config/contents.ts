import type { Field } from "../field";
import type { Manifest } from "../manifest";

export interface Unreadable {
  readonly field: Field;
  readonly reason: string;
  readonly fix?: string;
  /** It will be readable by the time that it is applied. */
  readonly opensLater?: boolean;
}

/** All that one input holds for rules to look at, at any depth of embedding. */
export class Contents {
  readonly manifests: Manifest[] = [];
  /** Shell scripts, systemd units and environment files that configure a host. */
  readonly scripts: Field[] = [];
  /** What may hold Kubernetes configuration and could not be read, because it is unknown or malformed. */
  readonly unreadable: Unreadable[] = [];
}
