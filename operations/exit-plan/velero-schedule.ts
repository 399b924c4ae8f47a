// What a Velero Schedule selects, by the rules of Velero 1.18.
import { RE2JS } from "re2js";
import { labelOf } from "../../lib/kubernetes/metadata";
import { holdsUnknown, type Field } from "../../lib/util/field";
import { selectorOf, type Selector } from "../../lib/kubernetes/label-selector";
import { Multimap } from "../../lib/util/multimap";
import { keyOf, type StackObject, type StackObjects } from "./stack-objects";

export const EXCLUDE_LABEL = "velero.io/exclude-from-backup";

export const isExcluded = ({ live, manifest }: StackObject) =>
  [live, manifest.root].some((root) => labelOf(root, EXCLUDE_LABEL) === "true");

export interface Schedule {
  readonly object: StackObject;
  readonly spec: Field;
  /** Why the state does not show what it selects. */
  readonly unknown: string | undefined;
  /** The namespaces that it includes, if it lists them without a glob. */
  readonly namespaces: readonly string[] | undefined;
  readonly includesNamespace: (name: string) => boolean;
  readonly includesClaims: boolean;
  readonly includesPods: boolean;
  readonly includesVolumes: boolean;
  /** An object is selected if any one of these matches. */
  readonly selectors: readonly Selector[];
  readonly copiesFilesByDefault: boolean;
  readonly takesSnapshots: boolean;
  readonly movesSnapshots: boolean;
}

/** Returns the schedules that make backups. It omits those that are paused, or that Velero would reject. */
export function activeSchedules(objects: StackObjects): Schedule[] {
  const locations = objects.ofKind("BackupStorageLocation.velero.io");
  const snapshotLocations = new Multimap<StackObject>();
  for (const one of objects.ofKind("VolumeSnapshotLocation.velero.io")) snapshotLocations.add(keyOf(one), one);
  return objects.ofKind("Schedule.velero.io").flatMap((object) => {
    const spec = object.live.get("spec");
    const template = spec.get("template");
    const isPaused = objects
      .named(object, "Schedule.velero.io", object.name)
      .some(({ live }) => live.get("spec", "paused").raw === true);
    const hasFailed = object.live.get("status", "phase").raw === "FailedValidation";
    const isPatch = object.resource.type.endsWith("Patch");
    if (isPaused || hasFailed || isPatch || !isValidCron(spec.get("schedule"))) return [];
    const canRun =
      isValid(object, template, objects) &&
      canStore(object, template, locations) &&
      hasSnapshotLocations(object, template, snapshotLocations);
    return canRun ? scheduleOf(object, spec) : [];
  });
}

/** Velero takes five cron fields, or a word such as `@daily`. It refuses a sixth field for the seconds. */
const isValidCron = (cron: Field) =>
  cron.isUnknown || /^(?:(?:CRON_)?TZ=\S+\s+)?(?:@.+|\S+(?:\s+\S+){4})$/.test(cron.text()?.trim() ?? "");

function scheduleOf(object: StackObject, spec: Field): Schedule {
  const template = spec.get("template");
  const list = (key: string) => template.get(key).texts();
  const includes = (resource: keyof typeof RESOURCE_NAMES, scope: string) =>
    filterOf(
      [...list("includedResources"), ...list(`included${scope}Resources`)].map(resourceNamed),
      [...list("excludedResources"), ...list(`excluded${scope}Resources`)].map(resourceNamed),
    )(resource);
  // Velero backs up a claim's volume with the claim, unless volumes are excluded.
  const excludesVolumes = [...list("excludedResources"), ...list("excludedClusterScopedResources")].map(resourceNamed);
  const clusterResources = template.get("includeClusterResources").boolean();
  const listsVolumes = filterOf(list("includedResources").map(resourceNamed), [])("persistentvolumes");
  const namespaces = list("includedNamespaces");
  const selectors = [template.get("labelSelector"), ...template.get("orLabelSelectors").items()];
  return {
    object,
    spec,
    unknown: whyUnknown(spec),
    namespaces: namespaces.length > 0 && !namespaces.some(isGlob) ? [...new Set(namespaces)] : undefined,
    includesNamespace: filterOf(namespaces, list("excludedNamespaces")),
    includesClaims: includes("persistentvolumeclaims", "NamespaceScoped"),
    includesPods: includes("pods", "NamespaceScoped"),
    includesVolumes: filterOf([], excludesVolumes)("persistentvolumes") && (clusterResources ?? listsVolumes),
    selectors: selectors.flatMap((field) => (field.isPresent ? [selectorOf(field) ?? []] : [])),
    copiesFilesByDefault: ["FsBackup", "Restic"].some((name) => template.get(`defaultVolumesTo${name}`).raw === true),
    takesSnapshots: template.get("snapshotVolumes").raw !== false,
    movesSnapshots: template.get("snapshotMoveData").raw === true,
  };
}

function whyUnknown(spec: Field): string | undefined {
  const template = spec.get("template");
  const settings = template.entries().filter(({ key }) => key !== "hooks" && key !== "metadata");
  if ([spec.get("paused"), template].some((part) => part.isUnknown) || settings.some(({ raw }) => holdsUnknown(raw)))
    return "a part of the schedule is secret";
  return template.get("resourcePolicy").isPresent ? "its resource policy was not read" : undefined;
}

/** Velero fails every backup of a schedule that breaks one of these rules. */
function isValid(schedule: StackObject, template: Field, objects: StackObjects): boolean {
  const list = (key: string) => template.get(key).texts();
  const has = (...keys: string[]) => keys.some((key) => list(key).length > 0);
  const listsAgree = (what: string, mayExcludeAll: boolean) => {
    const [included, excluded] = [new Set(list(`included${what}`)), list(`excluded${what}`)];
    const excludesAllAlone = mayExcludeAll && included.size === 0 && excluded.length === 1;
    return (
      !(included.has("*") && included.size > 1) &&
      !excluded.some((name) => included.has(name) || (name === "*" && !excludesAllAlone))
    );
  };
  const scoped = ["ClusterScopedResources", "NamespaceScopedResources"];
  const mixesFilters =
    (has("includedResources", "excludedResources") || template.get("includeClusterResources").isPresent) &&
    scoped.some((what) => has(`included${what}`, `excluded${what}`));
  // Velero excludes each namespace that has the exclusion label.
  const includesExcluded = list("includedNamespaces").some((name) =>
    objects.named(schedule, "Namespace", name).some(isExcluded),
  );
  return (
    ["Namespaces", "Resources"].every((what) => listsAgree(what, false)) &&
    scoped.every((what) => listsAgree(what, true)) &&
    [...list("includedNamespaces"), ...list("excludedNamespaces")].every((name) => NAMESPACE_GLOB.test(name)) &&
    !(template.get("labelSelector").isPresent && template.get("orLabelSelectors").items().length > 0) &&
    !mixesFilters &&
    !includesExcluded
  );
}

const NAMESPACE_GLOB = /^(?:[a-z0-9?-]|\*(?!\*)|\[[a-z0-9-]+\])*$/;

/** Velero reads only the schedules in its own namespace, which is that of its storage locations. */
function canStore(schedule: StackObject, template: Field, locations: readonly StackObject[]): boolean {
  const onCluster = locations.filter(({ cluster }) => cluster === schedule.cluster);
  const own = onCluster.filter(({ namespace }) => namespace === schedule.namespace);
  const wanted = template.get("storageLocation").text();
  const location = wanted
    ? own.find(({ name }) => name === wanted)
    : (own.find(({ live }) => live.get("spec", "default").raw === true) ?? own.find(({ name }) => name === "default"));
  return (
    (onCluster.length === 0 || own.length > 0) &&
    location?.live.get("spec", "accessMode").raw !== "ReadOnly" &&
    location?.live.get("status", "phase").raw !== "Unavailable"
  );
}

/** If a provider has several snapshot locations, a schedule must name exactly one, even if it takes no snapshots. */
function hasSnapshotLocations(schedule: StackObject, template: Field, all: Multimap<StackObject>): boolean {
  const wanted = template.get("volumeSnapshotLocations");
  const byProvider = new Multimap<string>();
  for (const { live, name } of all.get(keyOf(schedule)))
    byProvider.add(live.get("spec", "provider").text() ?? "", name);
  return (
    holdsUnknown(wanted.raw) ||
    [...byProvider.entries()].every(
      ([, names]) => names.length === 1 || names.filter((name) => wanted.texts().includes(name)).length === 1,
    )
  );
}

const RESOURCE_NAMES = {
  persistentvolumeclaims: /^(?:pvc|persistentvolumeclaims?)$/i,
  persistentvolumes: /^(?:pv|persistentvolumes?)$/i,
  pods: /^(?:po|pods?)$/i,
};

const resourceNamed = (given: string) =>
  Object.entries(RESOURCE_NAMES).find(([, names]) => names.test(given))?.[0] ?? given;

const isGlob = (pattern: string) => /[*?[]/.test(pattern);

/** An empty list includes everything, and an exclusion wins. */
function filterOf(included: readonly string[], excluded: readonly string[]): (name: string) => boolean {
  const [includes, excludes] = [anyOf(included), anyOf(excluded)];
  return (name) => !excludes(name) && (included.length === 0 || includes(name));
}

function anyOf(patterns: readonly string[]): (name: string) => boolean {
  const names = new Set(patterns);
  const globs = patterns.filter(isGlob).map((glob) => RE2JS.compile(glob.replace(GLOB_PART, regexFor)));
  return (name) => names.has(name) || globs.some((glob) => glob.matches(name));
}

const GLOB_PART = /\[[a-z0-9-]+\]|\W/g;

function regexFor(part: string): string {
  if (part.length === 1) return { "*": ".*", "?": "." }[part] ?? RE2JS.quote(part);
  // A reversed range matches nothing. An underscore stands for it, because no name has one.
  return `[${part.slice(1, -1).replace(/(.)-(.)/g, (range, from: string, to: string) => (from <= to ? range : "_"))}]`;
}
