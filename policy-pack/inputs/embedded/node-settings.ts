// What the adapters share: each function turns one sort of setting into the form that the node rules read.
import { isDeepStrictEqual } from "node:util";
import { flagsOfArguments, normalName, type Component, type Flag } from "../../../lib/kubernetes/command-lines";
import { parseImageReference } from "../../../lib/kubernetes/image-reference";
import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest, type GroupKind } from "../../../lib/kubernetes/manifest";
import { holdsVariable, withUnknownVariables } from "../../../lib/kubernetes/variables";
import { isMap, UNKNOWN, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";

const ENCRYPTED = /^(?:ENC\[|\$ANSIBLE_VAULT)/;

/** Whether a value is filled in later, by a template, a shell, SOPS or Ansible Vault. */
function isFilledInLater(value: unknown): boolean {
  return typeof value === "string" && (holdsVariable(value) || value.includes("{%") || ENCRYPTED.test(value));
}

/** The field, or an unknown one in its place if it is filled in later. */
export function known(field: Field): Field {
  return isFilledInLater(field.raw) ? field.embed(UNKNOWN) : field;
}

/** A list's items, or the field itself where a tool takes one value in place of a list. */
export function itemsOf(field: Field): readonly Field[] {
  return Array.isArray(field.raw) ? field.items() : field.raw == null ? [] : [field];
}

/** A flag that is set at this field. A list stands for its items, joined by commas. */
export function flagAt(field: Field, name: string, value: unknown = field.raw): Flag {
  const parts: unknown[] = [value].flat();
  // `feature-gate` can still judge the gates that are written out beside a variable.
  const isHidden = name === "feature-gates" ? (part: unknown) => ENCRYPTED.test(String(part)) : isFilledInLater;
  const isKnown = parts.every((part) => part !== UNKNOWN && !isMap(part) && !isHidden(part));
  return { name, value: field.embed(isKnown ? parts.join() : UNKNOWN) };
}

/** Flags from a map of names to values. A list repeats its flag, and a map is a patch's directive to delete it. */
export function flagsInMap(map: Field): Flag[] {
  return known(map)
    .entries()
    .flatMap((entry) => {
      const name = known(entry.embed(String(entry.key))).text();
      if (name === undefined) return [];
      return itemsOf(entry).flatMap((value) => (isMap(value.raw) ? [] : flagAt(value, normalName(name))));
    });
}

/** A name may end in + or -, to add to the distribution's own value of that flag. */
const K3S_ARGUMENT = /^-*([a-z](?:[\w-]*\w)?)[+-]?(?:(?:=|\s+)(.*))?$/is;

/** Flags from a list of `name=value`, as k3s and RKE2 take it. */
export function flagsInK3sList(list: Field): Flag[] {
  return itemsOf(list).flatMap((item) => {
    if (isMap(item.raw)) return flagsInMap(item);
    const [, name, value = "true"] = K3S_ARGUMENT.exec(item.scalar()?.trim() ?? "") ?? [];
    if (name !== undefined) return flagAt(item, normalName(name), value);
    // Reading a variable records that it is unknown.
    known(item).text();
    return [];
  });
}

/** Flags from a list that a tool joins into a command line, so that an item may hold several words. */
export function flagsInList(list: Field): Flag[] {
  const words = itemsOf(list).flatMap((item) => {
    const text = item.scalar()?.trim();
    if (!text?.startsWith("-")) return known(item);
    return text.split(/\s+(?=--)|(?=\s)(?<=(?:^|\s)--[\w-]+)\s+/).map((word) => item.embed(word.replace(/["']/g, "")));
  });
  return flagsOfArguments(words);
}

/** One flag for each entry of a map such as `featureGates`, so that a finding names the entry. */
export function flagsOfSwitches(name: "feature-gates" | "runtime-config", map: Field): Flag[] {
  return known(map)
    .entries()
    .map((entry) => {
      const value = known(entry).scalar();
      return flagAt(entry, name, value === undefined ? UNKNOWN : `${entry.key}=${value}`);
    });
}

/** Flags from the settings that a format names in its own way, given the flag for each name. */
export function flagsNamed(settings: Field, names: Readonly<Record<string, string>>): Flag[] {
  return Object.entries(names).flatMap(([key, name]) => {
    const field = settings.get(key);
    return field.raw == null || field.raw === "" ? [] : flagAt(field, name);
  });
}

/** `hasUnknown` says that the component gets more of the same flags from elsewhere. */
export function addFlags(contents: Contents, component: Component, flags: readonly Flag[], hasUnknown = false): void {
  if (flags.length > 0) contents.commandLines.push({ component, flags, hasUnknown });
}

/** A part of a component's configuration file, which the distribution merges into its own. */
export function addConfiguration(contents: Contents, kind: GroupKind, part: Field): void {
  if (part.raw == null) return;
  const value = settledValue(withUnknownVariables(part.raw, { hasBraces: true }));
  // The original remembers how its variables were written.
  const root = isDeepStrictEqual(value, part.raw) ? part : part.withValue(value);
  contents.manifests.push(impliedManifest(root.asPartial(), kind));
}

/** The value with what is filled in later made unknown, and without what a strategic merge patch deletes. */
function settledValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(settledValue);
  if (!isMap(value)) return isFilledInLater(value) ? UNKNOWN : value;
  const isDeleted = (child: unknown) => isMap(child) && (child.$patch ?? child.$$patch) === "delete";
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]) => (isDeleted(child) ? [] : [[key, settledValue(child)]])),
  );
}

const VERSION_FIELDS = {
  controlPlane: [Kind.ClusterConfiguration, ["kubernetesVersion"]],
  kubelet: [Kind.Node, ["status", "nodeInfo", "kubeletVersion"]],
  containerd: [Kind.Node, ["status", "nodeInfo", "containerRuntimeVersion"]],
} as const;
export type VersionedPart = keyof typeof VERSION_FIELDS;

export function addVersion(contents: Contents, part: VersionedPart, field: Field): void {
  const version = known(field).scalar();
  if (version === undefined) return;
  const [kind, keys] = VERSION_FIELDS[part];
  const value = part === "containerd" ? `containerd://${version}` : version;
  contents.manifests.push(impliedManifest(field.placedAt(keys, value), kind));
}

export function addImageVersion(contents: Contents, part: VersionedPart, image: Field): void {
  addVersion(contents, part, image.embed(parseImageReference(known(image).text() ?? "")?.tag));
}

/** Rules know the kernel's arguments as a line of GRUB's defaults. */
export function addKernelArguments(contents: Contents, field: Field, text = known(field).text()): void {
  if (text?.includes("cgroup")) contents.scripts.push(field.embed(`GRUB_CMDLINE_LINUX="${text}"`));
}

/** Reports each of the references at this field, such as URLs, as not inspected. */
export function addReferences(contents: Contents, references: Field, what: string): void {
  for (const field of itemsOf(references)) {
    contents.unreadable.push({
      field,
      reason: `It refers to ${what}, and Plimsoll does not follow the reference.`,
      fix: "Check what it refers to, then record an exception for the rule `coverage`.",
    });
  }
}

/** No rule sees an unknown value that an adapter had to look into, so it is reported here. */
export function addUnknownsRead(contents: Contents, root: Field): void {
  for (const field of root.takeUnknownsRead()) contents.unreadable.push({ field, reason: "It is not known yet." });
}
