import { isMap, textOf, type Field } from "../util/field";

/** Whether a file is in the kubelet's static pod folder. It is "maybe" if only the folder's name suggests so. */
export type InStaticPodFolder = boolean | "maybe";

/** A Kubernetes object or a component's configuration, whether it stands alone or is embedded in another. */
export interface Manifest {
  readonly root: Field;
  /** Empty for configuration whose version is left to the tool that embeds it. */
  readonly apiVersion: string;
  /** Empty for the core group. */
  readonly group: string;
  readonly kind: string;
  readonly inStaticPodFolder: InStaticPodFolder;
}

export interface GroupKind {
  readonly group: string;
  readonly kind: string;
}

/** The manifest at `root`, if that states its apiVersion and kind. */
export function manifestAt(root: Field, inStaticPodFolder: InStaticPodFolder = false): Manifest | undefined {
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

/** A manifest that states no type, because its position in another document implies it. */
export function impliedManifest(root: Field, { group, kind }: GroupKind): Manifest {
  return { root, apiVersion: "", group, kind, inStaticPodFolder: false };
}

export function isKind(manifest: GroupKind, { group, kind }: GroupKind): boolean {
  return manifest.kind === kind && manifest.group === group;
}

export function anyKindOf(...kinds: readonly GroupKind[]): (type: GroupKind) => boolean {
  return (type) => kinds.some((kind) => isKind(type, kind));
}

/** Calls `find` once for each kind and group. */
export function rememberedByKind<Value extends object>(find: (type: GroupKind) => Value): (type: GroupKind) => Value {
  const byKind = new Map<string, Map<string, Value>>();
  return ({ group, kind }) => {
    let byGroup = byKind.get(kind);
    if (!byGroup) byKind.set(kind, (byGroup = new Map<string, Value>()));
    let value = byGroup.get(group);
    if (!value) byGroup.set(group, (value = find({ group, kind })));
    return value;
  };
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

/** Kubernetes creates these namespaces itself, and its own pods in kube-system need access to the host. */
export function isSystemNamespace(name: string): boolean {
  return name === "kube-system" || name === "kube-public" || name === "kube-node-lease";
}

const IN_STATIC_POD_FOLDER =
  /(?:^|[\s"'>])\/(?:etc\/kubernetes\/|var\/lib\/rancher\/(?:k3s|rke2)\/agent\/pod-)manifests\/[^/\s]+(?:\s|$)/;

/**
 * Classifies a path, or a shell line that contains one. Only the kubelet's own folder is certain. The same path
 * below another folder may be a copy, and `kubernetes/manifests` is usually a folder in a repository.
 */
export function staticPodFolderOf(path: string): InStaticPodFolder {
  if (!path.includes("manifests")) return false;
  if (IN_STATIC_POD_FOLDER.test(path)) return true;
  return /(?:^|[\\/\s"'])etc[\\/]kubernetes[\\/]manifests[\\/][^\\/\s]+(?:\s|$)/.test(path) && "maybe";
}
