import type { CommandLine } from "../../lib/kubernetes/command-lines";
import type { Field } from "../../lib/util/field";
import type { Manifest } from "../../lib/kubernetes/manifest";

export interface Unreadable {
  readonly field: Field;
  readonly reason: string;
  readonly fix?: string;
  /** The content will be readable by the time that it is applied. */
  readonly isKnownLater?: boolean;
  /** Its result is objects in the cluster, which a check of a live cluster reads directly. */
  readonly showsInCluster?: boolean;
  /** There is no gap if other contents in the input have this as their `provides`. */
  readonly refersTo?: string;
}

/** The objects that one object wraps. Rules compare them with each other, and never with those around the wrapper. */
export interface Wrapped {
  readonly contents: Contents;
  /** Wrappers with the same destination fill one cluster. */
  readonly destination: string | undefined;
  /** The objects are created in the wrapper's own cluster, whose namespaces then apply to them. */
  readonly isLocal: boolean;
  /** Their pods are judged as the wrapper's own, and not again. */
  readonly leavesPods: boolean;
  /** A script or user data writes them, and may never send them to an API server as they stand. */
  readonly isWritten?: boolean;
}

const NONE: readonly never[] = [];

/** Everything in one subject that rules can inspect, including what is embedded at any depth. */
export class Contents {
  readonly manifests: Manifest[] = [];
  /** Shell scripts, systemd units and environment files that configure a host. */
  readonly scripts: Field[] = [];
  /** The flags that a distribution passes on to Kubernetes components. */
  readonly commandLines: CommandLine[] = [];
  /** The fields that may hold Kubernetes configuration, but are unknown or malformed. */
  readonly unreadable: Unreadable[] = [];
  /** Names a ConfigMap or a Secret whose entries were all read as manifests. */
  provides: string | undefined = undefined;
  private understood: Set<Manifest> | undefined = undefined;
  private wrappedSets: Wrapped[] | undefined = undefined;
  private read: Field[] | undefined = undefined;
  private readWithPods: Set<unknown> | undefined = undefined;

  get wrapped(): readonly Wrapped[] {
    return this.wrappedSets ?? NONE;
  }

  addWrapped(wrapped: Wrapped): void {
    (this.wrappedSets ??= []).push(wrapped);
  }

  /** The fields that a reader of wrapped objects has dealt with. */
  get fieldsRead(): readonly Field[] {
    return this.read ?? NONE;
  }

  /** The values of those fields whose pods are not the wrapper's own. */
  get valuesRead(): ReadonlySet<unknown> | undefined {
    return this.readWithPods;
  }

  markRead(field: Field, { leavesPods = false } = {}): void {
    (this.read ??= []).push(field);
    if (!leavesPods) (this.readWithPods ??= new Set()).add(field.raw);
  }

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
