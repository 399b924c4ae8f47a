/** A resource that a program registered, as Pulumi's state or its mocks describe it. */
export interface Registered {
  readonly type: string;
  /** For messages. */
  readonly label: string;
  /** Resources with the same value go to the same cluster or folder. */
  readonly destination?: string;
  readonly metadata?: { readonly name?: unknown; readonly namespace?: unknown };
}

/** What Kubernetes itself creates in every cluster, or in every namespace. */
const BUILT_IN = new Set([
  "core:Namespace default",
  "core:Namespace kube-node-lease",
  "core:Namespace kube-public",
  "core:Namespace kube-system",
  "core:ServiceAccount default",
  "core:ConfigMap kube-root-ca.crt",
]);

/** A Patch resource changes an object whether or not it exists. Every other Kubernetes resource creates its object. */
export const createsObject = (type: string) => type.startsWith("kubernetes:") && !type.endsWith("Patch");

/** Describes each resource whose object would already exist, as far as that can be told without a cluster. */
export function duplicateObjects(resources: readonly Registered[]): string[] {
  const creators = new Map<string, string>();
  return resources.flatMap(({ type, label, destination, metadata: { name, namespace = "" } = {} }) => {
    if (!createsObject(type) || typeof name !== "string" || typeof namespace !== "string") return [];
    // Every version of a kind holds the same objects.
    const object = `${type.replace(/^kubernetes:([^/]*)\/\w+/, "$1")} ${name}`;
    const key = JSON.stringify([destination, namespace, object]);
    const earlier = BUILT_IN.has(object) ? "Kubernetes" : creators.get(key);
    if (earlier !== undefined) return `${label} creates ${object}, which ${earlier} creates too.`;
    creators.set(key, label);
    return [];
  });
}

export function failOnExistingObjects(problems: readonly string[]): void {
  if (problems.length === 0) return;
  const advice = "From 4.29 the provider refuses that. Use another name, an alias, an import or a Patch resource.";
  throw new Error(["The program creates an object that already exists.", ...problems, advice].join("\n"));
}
