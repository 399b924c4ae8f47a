import type { Field } from "../../lib/util/field";
import {
  commandLinesOfConfiguration,
  commandLinesOfContainer,
  commandLinesOfScript,
  type CommandLine,
} from "../../lib/kubernetes/command-lines";
import { rememberedByKind, type GroupKind, type Manifest } from "../../lib/kubernetes/manifest";
import { containersOf, podsOf, type Pod } from "../../lib/kubernetes/pods";
import { withUnknownFlagValues } from "../../lib/kubernetes/variables";
import { mergeListings, type AddOnListing } from "./add-on-listing";
import type { Contents, Wrapped } from "./contents";
import { isCustomResource, ownPodsOf, unreadPartsOf } from "./custom-resources";
import type { Assessment, Finding } from "./finding";
import { FindingCollector } from "./finding-collector";
import { References } from "./references";
import type { Checks, Outcome, RuleContext, Rule } from "./rule";
import type { Settings } from "./settings";
import type { Subject } from "./subject";
import type { SubjectResult } from "./subject-result";

type Hook = Exclude<keyof Checks, "listAddOns">;
interface Listener<H extends Hook> {
  readonly rule: string;
  readonly check: NonNullable<Checks[H]>;
}
type Listeners = { readonly [H in Exclude<Hook, "object" | "concerns">]-?: Listener<H>[] } & {
  readonly objectOf: (type: GroupKind) => Listener<"object">[];
  readonly contexts: ReadonlyMap<string, RuleContext>;
};

/** One run of the rules over any number of subjects. CrossGuard, files and live clusters all go through this. */
export class Evaluation {
  private readonly collector: FindingCollector;
  private readonly listenersByCluster = new Map<string | undefined, Listeners>();
  private readonly listenersByDestination = new Map<string, Listeners>();
  private current?: { readonly result: SubjectResult; readonly root: Field; readonly filter: Subject["filter"] };
  private readonly sharedValues = new Map<() => unknown, unknown>();
  private readonly sharedByWrapped = new Map<() => unknown, unknown>();
  private hasVariables = false;
  private readonly references = new References();
  private readonly addOnLists: (() => AddOnListing)[] = [];
  private readonly copies: SubjectResult[] = [];

  constructor(
    private readonly rules: readonly Pick<Rule, "id" | "create">[],
    private readonly settings: Settings,
    /** Set at a Pulumi preview: the update will check the unknown values, so they do not block yet. */
    options: { readonly unknownsResolveLater?: boolean } = {},
  ) {
    this.collector = new FindingCollector(settings, options.unknownsResolveLater ?? false);
  }

  /**
   * Runs every rule on a subject. The result gains more findings as deferred checks are resolved. `sameAs` is the result
   * of the same object in another cluster, with which it is counted once.
   */
  add(subject: Subject, sameAs?: SubjectResult): SubjectResult {
    const { root, contents } = subject;
    const result = this.collector.addSubject(subject, sameAs);
    this.current = { result, root, filter: subject.filter };
    this.hasVariables = subject.hasVariables ?? false;
    if (subject.isCopy && !subject.isContext) this.copies.push(result);
    this.reportUnknowns([]);
    this.inspect(subject, result, contents, this.listenersFor(subject.cluster));
    return result;
  }

  /** Resolves the deferred checks and returns all findings. */
  async conclude(): Promise<Assessment> {
    this.references.resolve();
    const { summary, ...assessment } = await this.collector.finish();
    const uncounted = this.copies.filter(({ findings }) => findings.length === 0).length;
    const [objects, passed] = [summary.objects - uncounted, summary.passed - uncounted];
    const addOns = mergeListings(this.addOnLists.map((list) => list()));
    return { ...assessment, ...addOns, summary: { ...summary, objects, passed } };
  }

  /** The findings that have not been taken from their subject's result yet. */
  takeNewFindings(): Finding[] {
    return this.collector.takeNewFindings();
  }

  /** Runs the rules on a subject's contents, or on those of `wrapped` in it. */
  private inspect(
    subject: Subject,
    result: SubjectResult,
    contents: Contents,
    listeners: Listeners,
    wrapped?: Wrapped,
  ): void {
    for (const manifest of contents.manifests) {
      this.dispatch(listeners.objectOf(manifest), manifest, undefined);
      this.dispatchCommandLines(listeners, commandLinesOfConfiguration(manifest));
      const isCustom = isCustomResource(manifest);
      const pods = wrapped?.leavesPods ? [] : isCustom ? ownPodsOf(manifest, contents) : podsOf(manifest);
      if (isCustom) this.recordCoverage(subject, result, contents, manifest, pods);
      for (const pod of pods) {
        this.dispatch(listeners.pod, pod, undefined);
        const containers = containersOf(pod);
        this.reportUnknowns(listeners.container);
        for (const container of containers) {
          this.dispatch(listeners.container, container, pod);
          this.dispatchCommandLines(listeners, commandLinesOfContainer(container));
        }
      }
    }
    this.dispatchCommandLines(listeners, contents.commandLines);
    for (const script of contents.scripts) {
      this.dispatch(listeners.script, script, undefined);
      this.dispatchCommandLines(listeners, commandLinesOfScript(script));
    }
    for (const manifest of contents.manifests) {
      // A wrapped object is sent to an API server as an object of its own.
      const isSent =
        wrapped && !wrapped.isWritten && !subject.isLive && !manifest.root.isPartial && !isCustomResource(manifest);
      this.dispatch(listeners.afterRules, manifest, isSent ? { ...subject, root: manifest.root } : subject);
    }
    this.references.add(subject, contents, result);
    for (const inner of contents.wrapped)
      this.inspect(subject, result, inner.contents, this.listenersOfWrapped(inner, subject.cluster, listeners), inner);
  }

  /** Reports what a custom resource leaves unread, and counts it apart if nothing has read any of it. */
  private recordCoverage(
    subject: Subject,
    result: SubjectResult,
    contents: Contents,
    manifest: Manifest,
    pods: readonly Pod[],
  ): void {
    const { isLive, isCopy, cluster } = subject;
    if (contents.isUnderstood(manifest)) return;
    for (const part of unreadPartsOf(manifest, pods, contents))
      if (!(isLive && part.showsInCluster)) result.recordUnreadable(part);
    if (contents !== subject.contents) return;
    const holdsMore =
      pods.length + contents.scripts.length + contents.wrapped.length > 0 || contents.manifests.length > 1;
    if (holdsMore || isCopy || this.listenersFor(cluster).understands.some(({ check }) => check(manifest))) return;
    result.customKind = { group: manifest.group, kind: manifest.kind };
  }

  private dispatch<A, B>(listeners: readonly { rule: string; check: (a: A, b: B) => void }[], a: A, b: B): void {
    const root = this.current?.root;
    for (let at = 0; at < listeners.length; at++) {
      const listener = listeners[at] as (typeof listeners)[number];
      listener.check(a, b);
      if (root?.hasUnknownsRead) this.reportUnknowns([listener]);
    }
  }

  private dispatchCommandLines(listeners: Listeners, commandLines: readonly CommandLine[]): void {
    this.reportUnknowns(listeners.commandLine);
    for (const commandLine of this.hasVariables ? commandLines.map(withUnknownFlagValues) : commandLines)
      this.dispatch(listeners.commandLine, commandLine, undefined);
  }

  /** Reports the unknown values that were just read as undetermined, once for each of these rules. */
  private reportUnknowns(listeners: readonly { readonly rule: string }[]): void {
    if (!this.current?.root.hasUnknownsRead) return;
    const { result, root } = this.current;
    for (const field of root.takeUnknownsRead()) for (const { rule } of listeners) result.recordUnknown(rule, field);
  }

  private listenersFor(cluster: string | undefined): Listeners {
    let listeners = this.listenersByCluster.get(cluster);
    if (!listeners) this.listenersByCluster.set(cluster, (listeners = this.createListeners()));
    return listeners;
  }

  private listenersOfWrapped(
    { destination, isLocal }: Wrapped,
    cluster: string | undefined,
    outer: Listeners,
  ): Listeners {
    if (destination === undefined) return this.createListeners({ outer, isLocal });
    const key = JSON.stringify([cluster, destination]);
    let listeners = this.listenersByDestination.get(key);
    if (!listeners) this.listenersByDestination.set(key, (listeners = this.createListeners({ outer, isLocal })));
    return listeners;
  }

  private createListeners(wrapper?: { outer: Listeners; isLocal: boolean }): Listeners {
    const contexts = new Map<string, RuleContext>();
    const instances = this.rules.map((rule) => {
      const outer = wrapper?.outer.contexts.get(rule.id);
      const context = this.contextFor(rule.id, wrapper && outer && { context: outer, isLocal: wrapper.isLocal });
      contexts.set(rule.id, context);
      return { rule: rule.id, checks: rule.create(this.settings, context) };
    });
    for (const { checks } of instances) if (checks.listAddOns) this.addOnLists.push(checks.listAddOns.bind(checks));
    const of = <H extends Hook>(hook: H, among = instances) =>
      among.flatMap(({ rule, checks: { [hook]: check } }) => (check ? [{ rule, check }] : []));
    return {
      objectOf: rememberedByKind((type) =>
        of(
          "object",
          instances.filter(({ checks }) => checks.concerns?.(type) ?? true),
        ),
      ),
      pod: of("pod"),
      container: of("container"),
      commandLine: of("commandLine"),
      script: of("script"),
      afterRules: of("afterRules"),
      understands: of("understands"),
      contexts,
    };
  }

  private contextFor(rule: string, enclosing: RuleContext["enclosing"]): RuleContext {
    const isWrapped = enclosing !== undefined;
    const sharedValues = isWrapped ? this.sharedByWrapped : this.sharedValues;
    const result = () => {
      if (!this.current) throw new Error(`The rule ${rule} reported before it was shown an object.`);
      return this.current.result;
    };
    const filterAt = (field: Field) => this.current?.filter?.(rule, field);
    const filtered = (decide: () => Outcome, filter?: (outcome: Outcome) => Outcome) =>
      filter ? () => filter(decide()) : decide;
    return {
      isWrapped,
      enclosing,
      report: (field, outcome) => {
        const filter = outcome && filterAt(field);
        result().record(rule, field, filter ? filter(outcome) : outcome);
      },
      defer: (field, decide) =>
        result().defer(rule, field, filtered(decide, filterAt(field)), { mayResolveEarly: true }),
      deferToEnd: (field, decide) =>
        result().defer(rule, field, filtered(decide, filterAt(field)), { mayResolveEarly: false }),
      deferFindings: (find) => result().deferFindings(rule, find, this.current?.filter),
      breakingPaths: (rules) => result().breakingPaths(rules),
      shared: <Value>(create: () => Value) => {
        if (!sharedValues.has(create)) sharedValues.set(create, create());
        return sharedValues.get(create) as Value;
      },
      reportAsync: (field, outcome) => result().recordAsync(rule, field, outcome.then(filterAt(field))),
      objectLabel: () => result().label,
    };
  }
}
