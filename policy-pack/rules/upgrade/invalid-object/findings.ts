import type { Manifest } from "../../../../lib/kubernetes/manifest";
import { isPatchDirective } from "../../../../lib/kubernetes/patch-directive";
import { describeType, type Fault } from "../../../../lib/kubernetes/schemas/fault";
import { holdsVariable } from "../../../../lib/kubernetes/variables";
import { isMap, textOf, valueAt, type Field, type Key } from "../../../../lib/util/field";
import type { Origin, Problem } from "../../../engine/rule";

/** What is known about an object that changes which of its faults count. */
export interface Circumstances {
  /** It is a patch, or another object holds it and may complete it. */
  readonly isIncomplete: boolean;
  /** Only the name of its file suggests that it is a patch. */
  readonly mayBePatch: boolean;
  /** Helm or kustomize wrote it, so nothing is left to apply it as a patch. */
  readonly isRendered: boolean;
  readonly isLive: boolean;
  /** Pulumi names it if it has no name, and adds fields of its own. */
  readonly isResource: boolean;
  readonly isStaticPod: boolean;
}

const PATCH_FILE = /(?:^|[-_.\\/])patch(?:es)?[-_.][^\\/]*$|(?:^|[\\/])patches[\\/](?:[^\\/]+[\\/])?[^\\/]+$/i;

export function circumstancesOf({ root, inStaticPodFolder }: Manifest, origin: Origin): Circumstances {
  const { file, name = "" } = origin.identity;
  const isWritten = root.line !== undefined;
  return {
    isIncomplete: root.isPartial || root !== origin.root,
    // The file of an object such as the Job os-patch is named after the object.
    mayBePatch: isWritten && PATCH_FILE.test(file ?? "") && (name === "patch" || !/(?<![a-z])patch/i.test(name)),
    isRendered: !isWritten && file !== undefined && !root.parent && !root.host && !root.isPartial,
    isLive: origin.isLive ?? false,
    isResource: origin.identity.urn !== undefined,
    isStaticPod: inStaticPodFolder === true,
  };
}

/** kustomize and kpt read an object with this annotation, and leave it out of what they deploy. */
export function isNeverSent(object: unknown): boolean {
  const annotations = isMap(object) && isMap(object.metadata) ? object.metadata.annotations : undefined;
  const local = isMap(annotations) ? annotations["config.kubernetes.io/local-config"] : undefined;
  return local !== undefined && local !== "false";
}

const PULUMI_FIELD = /^(?:__|x_kubernetes_)/;
/** argocd-vault-plugin and vals replace these before anything is applied. */
const SECRET_REFERENCE = /<path:|^ref\+\w+:\/\//;

const ONLY_CLIENT_SIDE = "It has no value, so only a client-side `kubectl apply` gets it past the API server.";

const lastKey = ({ path }: Fault) => String(path.at(-1));
const idOf = (path: readonly Key[]) => JSON.stringify(path);

/** Turns an object's faults into findings, with one for each mistake. */
export function findingsOf(root: Field, faults: readonly Fault[], given: Circumstances): [Field, Problem][] {
  const object = root.raw;
  const isDirective = (fault: Fault) =>
    !given.isRendered && fault.type === "unknown-field" && isPatchDirective(lastKey(fault));
  const isAbsence = ({ type, path }: Fault) => type !== "unknown-field" && valueAt(object, path) == null;
  const isIncomplete = given.isIncomplete || faults.some(isDirective);
  const isExported = ["uid", "managedFields"].some((key) => valueAt(object, ["metadata", key]) != null);

  function counts(fault: Fault): boolean {
    const value = valueAt(object, fault.path);
    if (isExported && (fault.isInOtherRelease || fault.path[0] === "status")) return false;
    // Text that is only partly a variable is not marked as unknown.
    if (!given.isResource && holdsVariable(lastKey(fault))) return false;
    if (fault.type === "unknown-field") {
      if (given.isResource && PULUMI_FIELD.test(lastKey(fault))) return false;
      return !isDirective(fault) && !(isIncomplete && value === null);
    }
    if (isIncomplete && (fault.type !== "wrong-type" || value === null)) return false;
    if (given.isResource) return value != null || idOf(fault.path) !== idOf(["metadata", "name"]);
    return !SECRET_REFERENCE.test(textOf(value)) && (fault.despiteVariables || !holdsVariable(textOf(value)));
  }

  const counted = faults.filter(counts);
  const looksLikePatch = given.mayBePatch && counted.some(isAbsence);

  function problemOf({ type, path, message, fix, meant, isOfNull }: Fault): Problem {
    // A baseline records only the type of the value, because that may be a credential.
    const value = `${type} ${describeType(valueAt(object, path) ?? null)}`;
    const problem = { severity: "breaking", message, fix, value } as const;
    const softer = (severity: Problem["severity"], note: string) => ({
      ...problem,
      severity,
      message: `${message} ${note}`,
    });
    if (given.isLive) return softer("notice", "The cluster holds the object, but could not create it again.");
    if (looksLikePatch && (type === "missing" || type === "invalid"))
      return softer("practice", "That may be no fault if the file is a patch, as its name suggests.");
    if (isOfNull) return softer("practice", ONLY_CLIENT_SIDE);
    if (type !== "unknown-field") return problem;
    if (given.isStaticPod) return softer("practice", "The kubelet ignores it.");
    if (isExported && !meant) return softer("notice", "The cluster that exported the object may have it.");
    return valueAt(object, path) === null ? softer("practice", ONLY_CLIENT_SIDE) : problem;
  }

  // A finding that does not block must not stand in for one that does.
  const meant = counted.flatMap((fault) =>
    fault.meant && problemOf(fault).severity === "breaking" ? [fault.meant] : [],
  );
  return withoutConsequences(counted, meant, object).map((fault) => [
    fault.path.reduce((field, key) => field.get(key), root),
    problemOf(fault),
  ]);
}

/** Keeps the first fault at each path, and drops what is wrong only because a field is misspelt or misplaced. */
function withoutConsequences(faults: readonly Fault[], meant: readonly (readonly Key[])[], object: unknown): Fault[] {
  const prefixesOf = (path: readonly Key[]) => path.map((_key, at) => idOf(path.slice(0, at + 1)));
  const [meantPaths, onTheWay] = [new Set(meant.map(idOf)), new Set(meant.flatMap(prefixesOf))];
  const seen = new Set<string>();
  return faults.filter(({ type, path }) => {
    const isConsequence =
      (valueAt(object, path) == null && onTheWay.has(idOf(path))) ||
      (type === "invalid" && prefixesOf(path).some((prefix) => meantPaths.has(prefix)));
    return !isConsequence && seen.size < seen.add(idOf(path)).size;
  });
}
