import { holdsUnknown } from "../../lib/util/field";
import { Multimap } from "../../lib/util/multimap";
import { podsOf } from "../../lib/kubernetes/pods";
import { COVERAGE } from "../engine/finding";
import type { SubjectResult, DeferredCheck } from "../engine/subject-result";
import type { Subject } from "../engine/subject";
import type { Operation } from "./operation";
import { shortDigest, readPreviewResults, writePreviewResults, type PreviewResults } from "./preview-results";
import { RELEASE } from "./release-subjects";
import type { Resource } from "./resource";

export interface EvaluatedSubject {
  readonly subject: Subject;
  readonly result: SubjectResult;
}

/**
 * Decides when to resolve the checks whose outcome another resource could change.
 *
 * A preview can wait for the whole stack. An update cannot, because Pulumi sends the stack only after everything is
 * applied. So an update stops the first resource at which a deferred check blocks, unless that check passed in its
 * preview.
 */
export interface DeferredChecks {
  /** Calls `evaluate` to run the rules on the resource, and returns the results that may have new findings. */
  onResource(
    resource: Resource,
    evaluate: () => Promise<readonly EvaluatedSubject[]>,
  ): Promise<readonly SubjectResult[]>;
  /** Called after every check is resolved. */
  onStack(): void;
}

interface KeyedCheck extends EvaluatedSubject {
  readonly check: DeferredCheck;
  /** A check has the same key in a preview and in its update if it is about the same value. */
  readonly key: string;
}

const EVERY_RULE = "*";

export class PreviewDeferredChecks implements DeferredChecks {
  private readonly checks: Pick<KeyedCheck, "result" | "check" | "key">[] = [];
  private readonly incompleteRules: Record<string, string[]> = {};

  constructor(private readonly operation: Operation) {}

  async onResource(resource: Resource, evaluate: () => Promise<readonly EvaluatedSubject[]>): Promise<SubjectResult[]> {
    const evaluated = await evaluate();
    for (const { result, check, key } of deferredChecksIn(resource, evaluated))
      this.checks.push({ result, check, key });
    this.incompleteRules[keyOf(resource)] = [...new Set(evaluated.flatMap(rulesThatMissedPartOf))];
    return evaluated.map(({ result }) => result);
  }

  onStack(): void {
    const passed = this.checks.filter(
      ({ result, check }) =>
        !result.wouldBlock(check) &&
        !result.findings.some((finding) => finding.rule === check.rule && finding.verdict === "undetermined"),
    );
    writePreviewResults(this.operation, {
      passed: passed.map(({ key }) => key),
      incompleteRules: this.incompleteRules,
    });
  }
}

const RESOLVED_EARLY_NOTE =
  "This was judged before the rest of the program was seen: if a later resource answers it, add that one to the " +
  "dependsOn of the resource that was stopped, or run `pulumi up` with its preview.";

type TrackedCheck = Pick<KeyedCheck, "result" | "check"> & { readonly namespace: string };

export class UpdateDeferredChecks implements DeferredChecks {
  private readonly incompleteRules: PreviewResults["incompleteRules"];
  private readonly passedKeys: ReadonlySet<string>;
  private readonly passed: TrackedCheck[] = [];
  /** The checks that did not pass in the preview, by namespace. */
  private readonly unconfirmed = new Multimap<TrackedCheck>();

  constructor(operation: Operation) {
    const { passed, incompleteRules } = readPreviewResults(operation);
    this.passedKeys = new Set(passed);
    this.incompleteRules = incompleteRules;
  }

  async onResource(resource: Resource, evaluate: () => Promise<readonly EvaluatedSubject[]>): Promise<SubjectResult[]> {
    // A part of this resource that was unknown at preview may break a check that passed there.
    const missed = this.incompleteRules[keyOf(resource)] ?? [EVERY_RULE];
    const atRisk = (missed.length === 0 ? [] : this.passed).filter(
      (one) => (missed.includes(EVERY_RULE) || missed.includes(one.check.rule)) && !blocksNow(one),
    );
    const evaluated = await evaluate();
    if (evaluated.length === 0) return [];
    for (const { subject, result, check, key } of deferredChecksIn(resource, evaluated)) {
      const tracked = { result, check, namespace: namespaceOf(subject) };
      if (this.passedKeys.has(key)) this.passed.push(tracked);
      else this.unconfirmed.add(tracked.namespace, tracked);
    }
    const affected = evaluated.every(({ subject }) => affectsOnlyItsNamespace(subject))
      ? [...new Set(evaluated.map(({ subject }) => namespaceOf(subject)))].flatMap((one) => this.unconfirmed.get(one))
      : [...this.unconfirmed.entries()].flatMap(([, inNamespace]) => inNamespace);

    // A namespace's policies can only be created after it, so a check from `deferToEnd` waits for the first pod.
    const withPods = new Set(evaluated.flatMap(({ subject }) => (hasPods(subject) ? namespaceOf(subject) : [])));
    const isDue = ({ check, namespace }: TrackedCheck) => check.mayResolveEarly || withPods.has(namespace);
    const blocking = [...atRisk, ...affected].filter((one) => isDue(one) && blocksNow(one));
    for (const { result, check } of blocking) result.resolveEarly(check, RESOLVED_EARLY_NOTE);
    return [...evaluated, ...blocking].map(({ result }) => result);
  }

  onStack(): void {
    // Only a preview has results to pass on.
  }
}

const blocksNow = ({ result, check }: TrackedCheck) => result.wouldBlock(check);

/** Includes a release's values, since a provider may drop an unknown one at preview without marking it. */
function keyOf({ type, urn, props }: Resource): string {
  return shortDigest(urn, type === RELEASE ? props.values : undefined);
}

function deferredChecksIn(resource: Resource, evaluated: readonly EvaluatedSubject[]): KeyedCheck[] {
  const ofResource = keyOf(resource);
  return evaluated.flatMap(({ subject, result }, index) =>
    result.deferredChecks.map((check) => {
      const { rule, snapshot } = check;
      // Pulumi generates a new automatic name for the update.
      const value = snapshot.path === "metadata.name" ? undefined : snapshot.raw;
      return { subject, result, check, key: shortDigest(ofResource, index, rule, snapshot.path, value) };
    }),
  );
}

/**
 * Rules read some fields of Services, ConfigMaps and similar objects without reporting unknown values, so any unknown
 * value in those affects every rule.
 */
function rulesThatMissedPartOf({ subject, result }: EvaluatedSubject): string[] {
  if (!hasPods(subject) && holdsUnknown(subject.root.raw)) return [EVERY_RULE];
  return result.findings
    .filter(({ verdict }) => verdict === "undetermined" || verdict === "not-inspected")
    .map(({ rule }) => (rule === COVERAGE ? EVERY_RULE : rule));
}

/** The common kinds, other than workloads, that cannot change a check in another namespace. */
const NAMESPACE_LOCAL = new Set([
  ...["Namespace", "Service", "Ingress", "ConfigMap", "Secret", "ServiceAccount", "Role", "RoleBinding"],
  ...["PodDisruptionBudget", "HorizontalPodAutoscaler", "LimitRange", "NetworkPolicy", "PersistentVolumeClaim"],
]);

function affectsOnlyItsNamespace(subject: Subject): boolean {
  return subject.contents.manifests.length === 1 && (NAMESPACE_LOCAL.has(subject.identity.kind) || hasPods(subject));
}

function hasPods({ contents }: Subject): boolean {
  return contents.manifests.some((manifest) => podsOf(manifest).length > 0);
}

/** Identifies the cluster and the namespace of an object. A Namespace counts as being in itself. */
function namespaceOf({ cluster = "", identity: { kind, name = "", namespace = "default" } }: Subject): string {
  return `${cluster} ${kind === "Namespace" ? name : namespace}`;
}
