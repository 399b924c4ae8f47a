import { isMap, textOf, type Field } from "./field";

/** A Kubernetes object or a component's configuration, whether it stands alone or is embedded in another. */
export interface Manifest {
  readonly root: Field;
  /** Empty for configuration whose version is left to the tool that embeds it. */
  readonly apiVersion: string;
  /** Empty for the core group. */
  readonly group: string;
  readonly kind: string;
  /** It lies where a kubelet reads static pods. */
  readonly inStaticPodFolder: boolean;
}

export interface GroupKind {
  readonly group: string;
  readonly kind: string;
}

/** The manifest at `root`, if that states its apiVersion and kind. */
export function manifestAt(root: Field, inStaticPodFolder = false): Manifest | undefined {
  const apiVersion = root.get("apiVersion").raw;
  const kind = root.get("kind").raw;
  if (typeof apiVersion !== "string" || typeof kind !== "string") return undefined;
  return {
    root,
    apiVersion,
    group: apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/"))),
    kind,
    inStaticPodFolder,
  };
}

/** A manifest whose type follows from where it stands. */
export function impliedManifest(root: Field, { group, kind }: GroupKind): Manifest {
  return { root, apiVersion: "", group, kind, inStaticPodFolder: false };
}

export function isKind(manifest: Manifest, { group, kind }: GroupKind): boolean {
  return manifest.kind === kind && manifest.group === group;
}

export function nameOf({ root }: Manifest): string | undefined {
  return root.get("metadata", "name").scalar();
}

/** The namespace that the object will be in. Undefined only while that is unknown. */
export function namespaceOf({ root }: Manifest): string | undefined {
  const namespace = root.get("metadata", "namespace");
  return namespace.scalar() || (namespace.isUnknown ? undefined : "default");
}

const CONTROLLERS =
  /^(?:apps\/v1|batch\/v1|v1)\/(?:Deployment|ReplicaSet|StatefulSet|DaemonSet|CronJob|Job|ReplicationController)$/;

/** Whether a built-in controller made the object from its own template, as a Deployment makes ReplicaSets. */
export function isCopyOfOwner(root: Field): boolean {
  const owners = root.get("metadata", "ownerReferences").raw;
  return (
    Array.isArray(owners) &&
    owners.some(
      (owner) =>
        isMap(owner) &&
        owner.controller === true &&
        CONTROLLERS.test(`${textOf(owner.apiVersion)}/${textOf(owner.kind)}`),
    )
  );
}

/** Kubernetes makes these itself, and its own pods in kube-system need the host. */
export function isSystemNamespace(name: string): boolean {
  return name === "kube-system" || name === "kube-public" || name === "kube-node-lease";
}

/** Whether a path, or a shell line that holds one, names a file directly in a folder `kubernetes/manifests`. */
export function isStaticPodPath(path: string): boolean {
  return path.includes("manifests") && /(?:^|[\\/\s"'])kubernetes[\\/]manifests[\\/][^\\/\s]+(?:\s|$)/.test(path);
}
