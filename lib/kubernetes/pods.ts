import { isMap, textOf, type Field } from "../util/field";
import type { Manifest } from "./manifest";
import { componentRunBy } from "./command-lines";

/** A Pod, or the template of one in any other object. */
export interface Pod {
  readonly owner: Manifest;
  readonly metadata: Field;
  readonly spec: Field;
  /** The kubelet runs the pod from a file, so it does not pass through admission. */
  readonly isStatic: boolean;
  /** The pod is static, or its annotations or folder suggest so. Use this only to add checks, never to skip one. */
  readonly mayBeStatic?: boolean;
  /** Set for a pod that was assembled from an operator's own fields. The rest of `spec`'s place was not read. */
  readonly fieldsRead?: readonly Field[];
}

const TEMPLATE = ["spec", "template"];
const CONTROLLERS = { Deployment: TEMPLATE, DaemonSet: TEMPLATE, ReplicaSet: TEMPLATE };

/** The path to the pod in each built-in kind. Other kinds in these groups have no pod. */
const BUILT_IN = new Map<string, Readonly<Record<string, readonly string[]>>>([
  ["", { Pod: [], PodTemplate: ["template"], ReplicationController: TEMPLATE }],
  ["apps", { ...CONTROLLERS, StatefulSet: TEMPLATE }],
  ["extensions", CONTROLLERS],
  ["batch", { Job: TEMPLATE, CronJob: ["spec", "jobTemplate", ...TEMPLATE] }],
  ["autoscaling", {}],
  ["policy", {}],
  ["admissionregistration.k8s.io", {}],
  ["apiextensions.k8s.io", {}],
  ["networking.k8s.io", {}],
  ["rbac.authorization.k8s.io", {}],
]);

/** Objects in these groups describe pods to match or patch, and run none. */
const POLICY_ENGINES = /(^|\.)(kyverno\.io|gatekeeper\.sh)$/;
/** Argo's `containerSet` lists containers, and the rest of its pod is set above it. */
const NOT_TEMPLATES = new Set(["metadata", "status", "values", "valuesObject", "containerSet"]);
const TEMPLATE_KEY = /template$/i;

/** The pods that list `containers`. Values in `skipped` are objects of their own, which the manifest only wraps. */
export function podsOf(manifest: Manifest, skipped?: ReadonlySet<unknown>): Pod[] {
  const kinds = BUILT_IN.get(manifest.group);
  if (!kinds) return POLICY_ENGINES.test(manifest.group) ? [] : embeddedPods(manifest, manifest.root, skipped);
  if (!Object.hasOwn(kinds, manifest.kind)) return [];

  const template = (kinds[manifest.kind] ?? []).reduce((field, key) => field.get(key), manifest.root);
  const metadata = template.get("metadata");
  const isPod = manifest.kind === "Pod";
  const isStatic = isPod && (manifest.inStaticPodFolder === true || isMirrorPod(template));
  const mayBeStatic = isPod && (manifest.inStaticPodFolder !== false || hasKubeletAnnotations(metadata));
  return [{ owner: manifest, metadata, spec: template.get("spec"), isStatic, mayBeStatic }];
}

/** The API server's record of a static pod. No kubelet runs a Pod from the API that has this annotation. */
function isMirrorPod(pod: Field): boolean {
  const annotations = pod.get("metadata", "annotations").raw;
  if (!isMap(annotations) || typeof annotations["kubernetes.io/config.mirror"] !== "string") return false;
  const owners = pod.get("metadata", "ownerReferences").raw;
  return Array.isArray(owners) && owners.some((owner) => isMap(owner) && owner.kind === "Node");
}

function hasKubeletAnnotations(metadata: Field): boolean {
  const annotations = metadata.get("annotations").raw;
  if (!isMap(annotations)) return false;
  const source = annotations["kubernetes.io/config.source"];
  if ("kubernetes.io/config.mirror" in annotations) return true;
  return source !== "api" && (textOf(source) !== "" || "kubernetes.io/config.hash" in annotations);
}

/** Finds a custom resource's pods by their shape: a map that lists containers. */
function embeddedPods(owner: Manifest, field: Field, skipped?: ReadonlySet<unknown>): Pod[] {
  if (field.isUnknown) {
    const mayBeTemplate = TEMPLATE_KEY.test(String(field.key)) || field.key === "spec";
    return mayBeTemplate ? [{ owner, metadata: field, spec: field, isStatic: false }] : [];
  }
  if (skipped?.has(field.raw)) return [];
  if (Array.isArray(field.raw)) return field.items().flatMap((item) => embeddedPods(owner, item, skipped));
  if (!isMap(field.raw)) return [];
  if (field.parent && field !== owner.root && listsContainers(field)) {
    const metadata = field.parent.get("metadata");
    return isWholePod(field, owner)
      ? [{ owner, metadata, spec: field, isStatic: false }]
      : [{ owner, metadata: metadata.asPartial(), spec: field.asPartial(), isStatic: false }];
  }
  return field
    .entries()
    .flatMap((child) => (NOT_TEMPLATES.has(String(child.key)) ? [] : embeddedPods(owner, child, skipped)));
}

function listsContainers(spec: Field): boolean {
  const containers = spec.get("containers");
  if (containers.isUnknown) return true;
  if (!Array.isArray(containers.raw)) return false;
  return containers.raw.some((container) => isMap(container) && ("image" in container || "name" in container));
}

/** Many operators take a fragment and merge it into a pod of their own. Such a fragment often names no image. */
function isWholePod(spec: Field, { root }: Manifest): boolean {
  if (spec.parent === root) return false;
  const containers = spec.get("containers").raw;
  return !Array.isArray(containers) || containers.every((container) => !isMap(container) || "image" in container);
}

/** Whether the pod is static, or is kube-proxy in kube-system. Both need access to the host. */
export function isPartOfNode(pod: Pod): boolean {
  if (pod.isStatic) return true;
  if (pod.owner.root.get("metadata", "namespace").raw !== "kube-system") return false;
  const containers = pod.spec.get("containers").items();
  if (containers.length === 0 || containers.some((container) => componentRunBy(container) !== "kube-proxy"))
    return false;
  // kube-proxy is recognised only by its name, so a pod that asks for more than kube-proxy needs is not exempt.
  const images = containers.map((container) => container.get("image").raw);
  const initContainers = pod.spec.get("initContainers").items();
  return (
    ["hostPID", "hostIPC"].every((setting) => pod.spec.get(setting).raw !== true) &&
    initContainers.every((container) => images.includes(container.get("image").raw))
  );
}

/** Every container in the order of start: init containers and sidecars, the application's, then ephemeral ones. */
export function containersOf({ spec }: Pod): readonly Field[] {
  const init = spec.get("initContainers").items();
  const apps = spec.get("containers").items();
  const ephemeral = spec.get("ephemeralContainers").items();
  return init.length + ephemeral.length === 0 ? apps : [...init, ...apps, ...ephemeral];
}

export type ContainerRole = "init" | "sidecar" | "app" | "ephemeral";

export function roleOf(container: Field): ContainerRole {
  const list = container.parent?.key;
  if (list === "ephemeralContainers") return "ephemeral";
  if (list !== "initContainers") return "app";
  return container.get("restartPolicy").text() === "Always" ? "sidecar" : "init";
}

/** A volume's source: the one entry beside its name, whose key is its type. None means emptyDir. */
export function volumeSourceOf(volume: Field): Field | undefined {
  return volume.entries().find((entry) => entry.key !== "name" && entry.raw != null);
}

/** The images that a pod pulls: its containers', and those that it mounts as volumes. */
export function imagesOf(pod: Pod): Field[] {
  const volumes = pod.spec.get("volumes").items();
  const images = containersOf(pod).map((container) => container.get("image"));
  for (const volume of volumes) images.push(volume.get("image", "reference"));
  return images.filter((image) => image.raw != null);
}

/** A setting of a container's security context, or else the pod's, from which it is inherited. */
export function securitySettingOf(container: Field, pod: Pod, setting: string): Field {
  const own = container.get("securityContext", setting);
  return own.raw == null ? pod.spec.get("securityContext", setting) : own;
}
