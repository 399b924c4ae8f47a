import { isMap, type Field } from "../../../lib/util/field";
import { truncatedList } from "../../../lib/util/wording";
import { validDocuments } from "../../../lib/util/yaml/valid-documents";
import type { Unreadable } from "../../engine/contents";
import { isCustomResource, ownPodsOf, unreadPartsOf } from "../../engine/custom-resources";
import { subjectOf } from "../object-subject";
import { isBlank, splitByTemplate } from "../rendered";

/** Whether the second render of a chart holds something that rules would read, and that the first does not hold. */
export function addsToCheck(judged: string, other: string): boolean {
  const partsOf = (output: string) => new Set(splitByTemplate(output).map(({ text }) => text.trimEnd()));
  const [before, after] = [partsOf(judged), partsOf(other)];
  const onlyIn = (parts: Set<string>, rest: Set<string>) =>
    [...parts].filter((part) => !rest.has(part)).flatMap(validDocuments);
  const known = new Set(onlyIn(before, after).map(fingerprintOf));
  return onlyIn(after, before).some((object) => !known.has(fingerprintOf(object)) && isReadByRules(object));
}

/** A ServiceMonitor or a Route is not, since it neither runs nor deploys anything. */
function isReadByRules(object: Field): boolean {
  const contents = subjectOf(object.raw)?.contents;
  const [manifest, embedded] = contents?.manifests ?? [];
  if (!contents || !manifest) return false;
  if (
    !isCustomResource(manifest) ||
    embedded ||
    contents.fieldsRead.length + contents.scripts.length + contents.unreadable.length > 0
  )
    return true;
  return ownPodsOf(manifest, contents).length > 0 || unreadPartsOf(manifest, [], contents).length > 0;
}

/** Leaves out what charts make at random on each render, and the user IDs that they leave to OpenShift. */
function fingerprintOf(object: Field): string {
  const isSecret = object.get("kind").text() === "Secret";
  return JSON.stringify(object.raw, (key, value: unknown) => {
    if (key === "caBundle" || (isSecret && (key === "data" || key === "stringData"))) return undefined;
    if (/^(?:runAsUser|runAsGroup|fsGroup)$/.test(key) && value !== 0) return undefined;
    if (!isMap(value)) return value ?? undefined;
    const entries = Object.entries(value).filter(([name]) => key !== "annotations" || name.includes("kubernetes.io/"));
    return entries.length === 0 && key === "seLinuxOptions" ? undefined : Object.fromEntries(entries);
  });
}

export function describeSkippedBranches(apis: readonly string[]): Omit<Unreadable, "field"> {
  return {
    reason: `The chart renders other objects if the cluster serves ${apis.length > 1 ? "any of " : ""}${truncatedList(apis, 5)}. They were not checked.`,
    fix: "List the custom APIs that the cluster serves under `cluster.apiVersions` in plimsoll.yaml, or write `[]` there if it has none.",
  };
}

/** Why a chart that did render is still not inspected in full. */
export function gapIn(
  { stdout, undecidedApis }: { stdout: string; undecidedApis?: readonly string[] },
  valuesAdvice: string,
): Omit<Unreadable, "field"> | undefined {
  if (undecidedApis) return describeSkippedBranches(undecidedApis);
  return isBlank(stdout) ? { reason: "The chart renders no object with these values.", fix: valuesAdvice } : undefined;
}
