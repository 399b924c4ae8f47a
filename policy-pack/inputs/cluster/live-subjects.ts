import { Field, isMap, textOf, type Key } from "../../../lib/util/field";
import { isCopyOfOwner } from "../../../lib/kubernetes/manifest";
import { podsOf } from "../../../lib/kubernetes/pods";
import type { Outcome } from "../../engine/rule";
import { subjectOf } from "../object-subject";
import type { Subject } from "../../engine/subject";

type LiveObject = Record<string, unknown>;

/** The facts about a workload that are needed to check its pods later. */
interface Controller {
  readonly apiVersion: unknown;
  readonly kind: string;
  readonly name: unknown;
  /** The path to its pod template. */
  readonly templateKeys: readonly Key[];
  readonly containerNames: readonly string[];
  /** The findings already reported for its template or for one of its pods. */
  readonly reported: Set<string>;
}

/** The kinds that only pass their owner's template on to pods, with the kind of that owner. */
const OWNER_OF_INTERMEDIATE = new Map([
  ["ReplicaSet", "Deployment"],
  ["Job", "CronJob"],
]);

/**
 * Turns a cluster's objects into subjects. Owners must come before what they own.
 *
 * A pod may differ from its controller's template: webhooks inject containers, `kubectl debug` adds them, and it may be
 * left from an earlier template. So every pod is checked, and only its new findings are reported.
 */
export class LiveSubjects {
  /** Keyed by namespace and UID: those of the controller, and those of its ReplicaSets or Jobs. */
  private readonly controllers = new Map<string, Controller>();

  of(object: LiveObject): Subject[] {
    const subject = subjectOf(object);
    if (!subject) return [];
    const { root, contents } = subject;
    const [manifest] = contents.manifests;
    if (!manifest || !["", "apps", "batch"].includes(manifest.group)) return [subject];

    const key = keyOf(root, root.get("metadata", "uid"));
    const owner = this.ownerOf(root);
    if (manifest.kind === "Pod") return owner ? subjectsOfPod(root, owner) : [subject];
    if (owner && owner.kind === OWNER_OF_INTERMEDIATE.get(manifest.kind)) {
      this.controllers.set(key, owner);
      return [];
    }

    const template = podsOf(manifest)[0]?.spec.parent;
    if (!template) return [subject];
    const controller: Controller = {
      apiVersion: object.apiVersion,
      kind: manifest.kind,
      name: root.get("metadata", "name").raw,
      templateKeys: keysTo(template),
      containerNames: containerNamesOf(template),
      reported: new Set(),
    };
    this.controllers.set(key, controller);
    return [{ ...subject, filter: filterFor(template, controller.reported, "template") }];
  }

  /** Only an owner that was read counts, since anyone can write an owner reference. */
  private ownerOf(root: Field): Controller | undefined {
    if (!isCopyOfOwner(root)) return undefined;
    const references = root.get("metadata", "ownerReferences").items();
    const reference = references.find((item) => item.get("controller").raw === true);
    return reference && this.controllers.get(keyOf(root, reference.get("uid")));
  }
}

function keyOf(object: Field, uid: Field): string {
  return `${textOf(object.get("metadata", "namespace").raw)}/${textOf(uid.raw)}`;
}

function subjectsOfPod(pod: Field, controller: Controller): Subject[] {
  // A finished pod is skipped, unless it has injected containers, which the next pod will have too.
  const isFinished = /^(?:Succeeded|Failed)$/.test(textOf(pod.get("status", "phase").raw));
  if (isFinished && containerNamesOf(pod).every((name) => controller.containerNames.includes(name))) return [];

  // Findings are reported on the controller, whose name is stable. Those of a debug container are reported on its pod.
  const spec = withoutImpliedHostPorts(pod.get("spec").raw as LiveObject);
  const { ephemeralContainers, ...withoutEphemeral } = spec;
  const shared = asTemplate(pod, withoutEphemeral, controller, "shared");
  if (ephemeralContainers === undefined) return shared;
  const debugged = asTemplate(pod, spec, controller, "own");
  const identity = { kind: "Pod", name: textOf(pod.get("metadata", "name").raw) };
  return [...shared, ...debugged.map((subject) => ({ ...subject, identity: { ...subject.identity, ...identity } }))];
}

/** The API server makes every port of a pod on the host's network a host port, and leaves templates as they are. */
function withoutImpliedHostPorts(spec: LiveObject): LiveObject {
  if (spec.hostNetwork !== true) return spec;
  const copy = structuredClone(spec);
  for (const list of ["initContainers", "containers"])
    for (const container of Field.root(copy[list]).items())
      for (const { raw } of container.get("ports").items()) if (isMap(raw)) Object.assign(raw, { hostPort: undefined });
  return copy;
}

/** Presents the pod as its controller's template, because rules treat the pods of a Job or a DaemonSet differently. */
function asTemplate(pod: Field, spec: unknown, controller: Controller, source: FindingSource): Subject[] {
  const { apiVersion, kind, name, templateKeys, reported } = controller;
  const { namespace, ownerReferences, labels, annotations } = pod.get("metadata").raw as LiveObject;
  const body = templateKeys.reduceRight<LiveObject>((inner, key) => ({ [key]: inner }), {
    metadata: { labels, annotations },
    spec,
  });
  const subject = subjectOf({ apiVersion, kind, metadata: { name, namespace, ownerReferences }, ...body });
  if (!subject) return [];
  const template = templateKeys.reduce((field, key) => field.get(key), subject.root);
  const [prefix, shown] = [`${template.path}.`, source === "shared" ? "livePod." : ""];
  const shownPath = replacing.bind(undefined, prefix, shown);
  return [{ ...subject, isCopy: true, shownPath, filter: filterFor(template, reported, source) }];
}

const replacing = (prefix: string, shown: string, path: string) => path.replace(prefix, shown);

/** Where a finding comes from: the template, a part of a pod that other pods may share, or a debug container. */
type FindingSource = "template" | "shared" | "own";

function filterFor(template: Field, reported: Set<string>, source: FindingSource): Subject["filter"] {
  return (rule, field) => unlessReported.bind(undefined, reported, source, stableLocationOf(rule, field, template));
}

function unlessReported(
  reported: Set<string>,
  source: FindingSource,
  location: string | undefined,
  outcome: Outcome,
): Outcome {
  if (!outcome || location === undefined) return source === "template" ? outcome : undefined;
  const finding = JSON.stringify([location, outcome.message, outcome.value]);
  if (source !== "template" && reported.has(finding)) return undefined;
  if (source !== "own") reported.add(finding);
  return outcome;
}

/** Identifies a field and its value in both a template and its pod, even if injection has moved the container or volume. */
function stableLocationOf(rule: string, { path, raw }: Field, template: Field): string | undefined {
  if (!path.startsWith(template.path)) return undefined;
  const byName = path
    .slice(template.path.length)
    .replace(/^\.spec\.(\w+)\[(\d+)\]/, (_whole, list: string, index: string) => {
      return `${list}/${textOf(template.get("spec", list, Number(index), "name").raw)}`;
    })
    .replace(/\[\d+\]/g, "");
  // The API server fills in booleans that the template omits, so they are left out. The message distinguishes them.
  const value = isMap(raw) ? raw.name : typeof raw === "string" || typeof raw === "number" ? raw : undefined;
  return JSON.stringify([rule, byName, value]);
}

function keysTo(field: Field): Key[] {
  return field.parent ? [...keysTo(field.parent), field.key] : [];
}

function containerNamesOf(pod: Field): string[] {
  return ["initContainers", "containers"]
    .flatMap((list) => pod.get("spec", list).items())
    .map((container) => textOf(container.get("name").raw));
}
