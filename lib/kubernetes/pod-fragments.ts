import { isMap, UNKNOWN, type Field } from "../util/field";
import { rememberOriginal, writtenAt } from "../util/written-value";
import { parseImageReference } from "./image-reference";
import type { Manifest } from "./manifest";
import type { Pod } from "./pods";
import { IN_TREE_VOLUMES } from "./releases/volume-types";
import { parametersIn } from "./run-parameters";
import { holdsVariable } from "./variables";

type Values = Record<string, unknown>;
type Parts = Record<string, Field>;

/** A pod's switches, by the names that operators give them. */
const SWITCHES = new Map([
  ...["hostNetwork", "hostPID", "hostIPC", "hostUsers"].map((key) => [key, key] as const),
  ...["HostNetwork", "hostNetworking"].map((key) => [key, "hostNetwork"] as const),
  ["hostPid", "hostPID"],
]);
/** These are too common to show that a map configures a pod or a container, so they count only beside another sign. */
const OF_POD = ["nodeSelector", "affinity"];
const OF_CONTAINER = ["name", "ports", "env", "command", "args", "resources"];

const SECURITY_CONTEXT = /[sS]ecurityContext$/;
const MOUNTS = /[vV]olumeMounts$/;
const VOLUMES = /[vV]olumes$/;
const MAY_HIDE_VOLUMES = /^(?:extra|additional|sidecar)?volumes$/i;
const HOLDS_CONTAINERS = /(?:container|sidecar)s?$|^(?:steps|stepTemplate|script)$/i;
const MAY_HIDE_CONTAINERS = /(?:containers?|sidecars)$|^(?:steps|templates|tasks|(?:task|pipeline|workflow)Spec)$/i;
/** Values for a chart, settings of a cloud's resource, and the data of users. */
const NOT_PODS = /^(?:metadata|values|valuesObject|(?:for|init)Provider|param(?:eter)?s|arguments)$|^persistentVolume/;

/** Other volumes give no rule a reason to fail, and virtual machines and clouds use the word for their disks. */
const VOLUME_SOURCES = new Set([
  "hostPath",
  "nfs",
  "iscsi",
  "fc",
  "image",
  ...IN_TREE_VOLUMES.map(({ field }) => field),
]);

/**
 * Finds the pod and container fields that a custom resource sets outside any list named `containers`, and presents
 * them as partial pods. The operator fills in the rest. `isJudged` tells the maps and lists to leave out.
 */
export function podFragmentsOf(owner: Manifest, isJudged: (value: unknown) => boolean): Pod[] {
  const spec = owner.root.get("spec");
  const containers: Field[] = [];
  const volumes: Field[] = [];
  const fieldsRead: Field[] = [];
  const settings = new Map<Field, Parts>();
  let fillIn: ReturnType<typeof parametersIn> | undefined;

  function imageAt(field: Field): Field {
    const text = writtenAt(field);
    const hasVariable = typeof text === "string" && holdsVariable(text);
    return hasVariable ? field.withValue((fillIn ??= parametersIn(spec.raw))(text)) : field;
  }

  /** `role` is the field's key, or for an item the key of its list. */
  function visit(field: Field, role: string): void {
    const { raw } = field;
    if (raw === UNKNOWN) {
      if (MAY_HIDE_VOLUMES.test(role)) volumes.push(field);
      else if (MAY_HIDE_CONTAINERS.test(role)) containers.push(field);
      return;
    }
    if (isJudged(raw)) return;
    if (Array.isArray(raw)) return field.items().forEach((item) => visit(item, role));
    if (!isMap(raw)) return;

    const volume = volumeAt(field, raw, role);
    if (volume) {
      volumes.push(volume);
      fieldsRead.push(field.get(Object.keys(volume.raw as Values).at(-1) ?? ""));
    }
    const ofPod = podSettingsAt(field, raw);
    if (ofPod) settings.set(field, ofPod);
    const found = containersAt(field, raw, role, imageAt);
    containers.push(...found.map((parts) => field.assemble(parts)));
    for (const parts of [ofPod ?? {}, ...found]) fieldsRead.push(...Object.values(parts));

    for (const key in raw) {
      if (typeof raw[key] !== "object" && raw[key] !== UNKNOWN) continue;
      if (NOT_PODS.test(key) || SECURITY_CONTEXT.test(key) || MOUNTS.test(key)) continue;
      // Datadog's operator has a map of containers by name.
      visit(field.get(key), field.key === "containers" ? "containers" : key);
    }
  }
  visit(spec, "spec");

  // One pod holds them all, because a workflow's steps mount the volumes that are declared above or beside them.
  if (containers.length + volumes.length > 0)
    settings.set(spec, {
      ...settings.get(spec),
      containers: spec.assemble(containers),
      volumes: spec.assemble(volumes),
    });
  return [...settings].map(([field, parts], index) => ({
    owner,
    metadata: field.withValue(undefined).asPartial(),
    spec: field.assemble(parts),
    isStatic: false,
    fieldsRead: index === 0 ? fieldsRead : [],
  }));
}

const isMapOrUnknown = (value: unknown) => value === UNKNOWN || isMap(value);
/** Each run of a workflow can choose its parameters, so they are unknown in a cluster and in a preview too. */
const orUnknown = (value: unknown) => (typeof value === "string" && holdsVariable(value) ? UNKNOWN : value);

function partsAt(field: Field, raw: Values, keys: readonly string[]): Parts {
  return Object.fromEntries(keys.flatMap((key) => (raw[key] == null ? [] : [[key, field.get(key).asPartial()]])));
}

function podSettingsAt(field: Field, raw: Values): Parts | undefined {
  let parts: Parts | undefined;
  for (const key in raw) {
    const name = SWITCHES.get(key);
    if (name && (typeof raw[key] === "boolean" || raw[key] === UNKNOWN)) (parts ??= {})[name] = field.get(key);
  }
  const context = isMapOrUnknown(raw.podSecurityContext) ? "podSecurityContext" : "securityContext";
  // A plain securityContext is judged as a container's, which leaves only the sysctls that a pod's may have.
  const value = raw[context];
  if (context === "podSecurityContext" || (isMap(value) && value.sysctls != null))
    (parts ??= {}).securityContext = field.get(context).asPartial();
  return parts && { ...partsAt(field, raw, OF_POD), ...parts };
}

/** A map can configure several containers, as with `securityContext` and `initContainerSecurityContext`. */
function containersAt(field: Field, raw: Values, role: string, imageAt: (image: Field) => Field): Parts[] {
  const keys = Object.keys(raw);
  const [context, ...otherContexts] = keys
    .filter((key) => key !== "podSecurityContext" && SECURITY_CONTEXT.test(key) && isMapOrUnknown(raw[key]))
    .map((key) => ({ securityContext: field.get(key).asPartial() }));
  const mounts = keys.filter((key) => MOUNTS.test(key) && Array.isArray(raw[key]));
  const image = imageKeyOf(raw, role);
  const hasHostPort = Array.isArray(raw.ports) && raw.ports.some((port) => isMap(port) && port.hostPort != null);
  if (!context && !image && !hasHostPort && mounts.length === 0) return [];

  const parts: Parts = { ...partsAt(field, raw, OF_CONTAINER), ...context };
  if (image) parts.image = imageAt(field.get(image));
  // An operator copies a mount as it is, so one without `readOnly` is writable.
  if (mounts[0]) parts.volumeMounts = field.get(mounts[0]).assemble(mounts.flatMap((key) => field.get(key).items()));
  return [parts, ...otherContexts];
}

const BESIDE_IMAGE =
  /^(?:imagePull(?:Policy|Secrets)|env|command|args|tolerations)$|[sS]ecurityContext$|[vV]olumeMounts$/;

/** An `image` may also be a machine's, a repository to watch, or only one part of a name. */
function imageKeyOf(raw: Values, role: string): string | undefined {
  const key = ["image", "imageName", "dockerImage"].find(
    (name) => typeof raw[name] === "string" || raw[name] === UNKNOWN,
  );
  if (key === undefined || raw.repository != null || raw.registry != null) return undefined;
  const value = raw[key];
  const reference = typeof value === "string" ? parseImageReference(value) : undefined;
  if (reference?.tag ?? reference?.digest) return key;
  if (raw.version != null || raw.tag != null || raw.imageTag != null) return undefined;
  return HOLDS_CONTAINERS.test(role) || Object.keys(raw).some((other) => BESIDE_IMAGE.test(other)) ? key : undefined;
}

/** The volume with only its name and then its source. A hostPath also counts outside a list, as in `positionDB`. */
function volumeAt(field: Field, raw: Values, role: string): Field | undefined {
  const { name, hostPath } = raw;
  const withSource = (source: Values) => field.withValue(rememberOriginal({ name, ...source }, raw));
  if (hostPath === UNKNOWN && VOLUMES.test(role)) return withSource({ hostPath });
  if (isMap(hostPath) && hostPath.path != null) {
    // With an empty path, the operator chooses one.
    const path = orUnknown(hostPath.path) || undefined;
    return withSource({ hostPath: rememberOriginal({ ...hostPath, path }, hostPath) });
  }
  if (!VOLUMES.test(role) || typeof field.key !== "number") return undefined;
  const source = Object.keys(raw).find((key) => VOLUME_SOURCES.has(key) && isMap(raw[key]));
  return source === undefined ? undefined : withSource({ [source]: raw[source] });
}
