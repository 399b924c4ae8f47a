import type { CommandLine } from "../../lib/kubernetes/command-lines";
import type { Field } from "../../lib/util/field";
import type { Manifest } from "../../lib/kubernetes/manifest";

export interface Unreadable {
  readonly field: Field;
  readonly reason: string;
  readonly fix?: string;
  /** The content will be readable by the time that it is applied. */
  readonly isKnownLater?: boolean;
}

/** Everything in one subject that rules can inspect, including what is embedded at any depth. */
export class Contents {
  readonly manifests: Manifest[] = [];
  /** Shell scripts, systemd units and environment files that configure a host. */
  readonly scripts: Field[] = [];
  /** The flags that a distribution passes on to Kubernetes components. */
  readonly commandLines: CommandLine[] = [];
  /** The fields that may hold Kubernetes configuration, but are unknown or malformed. */
  readonly unreadable: Unreadable[] = [];
  private understood: Set<Manifest> | undefined = undefined;

  /**
   * Records that an adapter has read a custom resource, and has added what it could not read to `unreadable`. The
   * resource can then pass, and is not searched for other things that it deploys or configures.
   */
  markUnderstood(manifest: Manifest): void {
    (this.understood ??= new Set()).add(manifest);
  }

  isUnderstood(manifest: Manifest): boolean {
    return this.understood?.has(manifest) ?? false;
  }
}
