import { nameOf, namespaceOf } from "../../lib/kubernetes/metadata";
import type { Field } from "../../lib/util/field";
import type { Manifest } from "../../lib/kubernetes/manifest";
import { Multimap } from "../../lib/util/multimap";
import type { StoredResource } from "../pulumi/state";

/** A Kubernetes object of the stack, and where it is. */
export interface StackObject {
  readonly resource: StoredResource;
  readonly manifest: Manifest;
  /** The object as Pulumi last read it from the cluster, including changes made by others. */
  readonly live: Field;
  /** An id that is equal for objects that are known to be on the same cluster. */
  readonly cluster: string;
  readonly namespace: string;
  readonly name: string;
}

export type Scope = Pick<StackObject, "cluster" | "namespace">;

export const keyOf = ({ cluster, namespace }: Scope, ...rest: string[]) => [cluster, namespace, ...rest].join("\n");

export class StackObjects {
  readonly all: readonly StackObject[];
  private readonly byKind = new Multimap<StackObject>();
  private readonly byName = new Multimap<StackObject>();

  constructor(resources: readonly StoredResource[]) {
    const clusters = clustersOf(resources);
    this.all = resources.flatMap((resource) => {
      const { manifest, inputs, outputs, provider = "" } = resource;
      if (!manifest) return [];
      const live = outputs.get("metadata").isPresent && outputs.get("kind").isPresent ? outputs : inputs;
      const namespace = namespaceOf(inputs) || namespaceOf(outputs);
      const name = nameOf(inputs) || nameOf(outputs);
      return { resource, manifest, live, cluster: clusters.get(provider) ?? provider, namespace, name };
    });
    for (const object of this.all) {
      const kind = kindOf(object.manifest);
      this.byKind.add(kind, object);
      this.byName.add(
        keyOf(CLUSTER_SCOPED.has(kind) ? { ...object, namespace: "" } : object, kind, object.name),
        object,
      );
    }
  }

  /** `kind` has the form that `kindOf` returns. */
  ofKind(kind: string): readonly StackObject[] {
    return this.byKind.get(kind);
  }

  /** Returns the object and any Patch resources for it. */
  named(scope: Scope, kind: string, name: string): readonly StackObject[] {
    return this.byName.get(keyOf(CLUSTER_SCOPED.has(kind) ? { ...scope, namespace: "" } : scope, kind, name));
  }
}

/** Returns the kind with its group, such as Namespace or Schedule.velero.io. */
export const kindOf = ({ kind, group }: Manifest) => (group === "" ? kind : `${kind}.${group}`);

const CLUSTER_SCOPED = new Set(["Namespace", "PersistentVolume", "StorageClass.storage.k8s.io"]);

/** Maps each provider's URN to a cluster id. Providers with the same connection settings get the same id. */
function clustersOf(resources: readonly StoredResource[]): Map<string, string> {
  const [clusters, firstAt] = [new Map<string, string>(), new Map<string, string>()];
  for (const { type, urn, inputs } of resources) {
    if (type !== "pulumi:providers:kubernetes") continue;
    const parts = ["kubeconfig", "context", "cluster", "renderYamlToDirectory"].map((key) => inputs.get(key));
    const identifier = inputs.get("clusterIdentifier").text();
    const address =
      identifier ??
      (parts.some((part) => part.isUnknown) ? urn : JSON.stringify(parts.map((part) => part.text() ?? "")));
    if (!firstAt.has(address)) firstAt.set(address, urn);
    clusters.set(urn, firstAt.get(address) ?? urn);
  }
  return clusters;
}
