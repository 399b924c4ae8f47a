import type { Field } from "../../lib/util/field";
import {
  commandLinesOfConfiguration,
  commandLinesOfContainer,
  commandLinesOfScript,
  type CommandLine,
} from "../../lib/kubernetes/command-lines";
import type { Manifest } from "../../lib/kubernetes/manifest";
import { containersOf, podsOf, type Pod } from "../../lib/kubernetes/pods";
import { withUnknownFlagValues } from "../../lib/kubernetes/variables";
import { isCustomResource, unreadPartsOf } from "./custom-resources";
import type { Assessment, Finding } from "./finding";
import { FindingCollector } from "./finding-collector";
import type { Checks, Outcome, RuleContext, Rule } from "./rule";
import type { Settings } from "./settings";
import type { Subject } from "./subject";
import type { SubjectResult } from "./subject-result";

type Hook = keyof Checks;
interface Listener<H extends Hook> {
  readonly rule: string;
  readonly check: NonNullable<Checks[H]>;
}
type Listeners = { readonly [H in Hook]-?: Listener<H>[] };

/** One run of the rules over any number of subjects. CrossGuard, files and live clusters all go through this. */
export class Evaluation {
  private readonly collector: FindingCollector;
  private readonly listenersByCluster = new Map<string | undefined, Listeners>();
  private current?: { readonly result: SubjectResult; readonly root: Field; readonly filter: Subject["filter"] };
  private readonly sharedValues = new Map<() => unknown, unknown>();
  private hasVariables = false;
  private readonly copies: SubjectResult[] = [];

  constructor(
    private readonly rules: readonly Pick<Rule, "id" | "create">[],
    private readonly settings: Settings,
    /** Set at a Pulumi preview: the update will check the unknown values, so they do not block yet. */
    options: { readonly unknownsResolveLater?: boolean } = {},
  ) {
    this.collector = new FindingCollector(settings, options.unknownsResolveLater ?? false);
  }

  /** Runs every rule on a subject. The result gains more findings as deferred checks are resolved. */
  add(subject: Subject): SubjectResult {
    const { root, contents, identity } = subject;
    const result = this.collector.addSubject(identity, subject.shownPath);
    const listeners = this.listenersFor(subject.cluster);
    this.current = { result, root, filter: subject.filter };
    this.hasVariables = subject.hasVariables ?? false;
    if (subject.isCopy) this.copies.push(result);
    this.reportUnknowns([]);

    for (const manifest of contents.manifests) {
      this.dispatch(listeners.object, manifest, undefined);
      this.dispatchCommandLines(listeners, commandLinesOfConfiguration(manifest));
      const pods = podsOf(manifest);
      if (isCustomResource(manifest)) this.recordCoverage(subject, result, manifest, pods);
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
    for (const manifest of contents.manifests) this.dispatch(listeners.afterRules, manifest, subject);
    for (const unreadable of contents.unreadable) result.recordUnreadable(unreadable);
    return result;
  }

  /** Resolves the deferred checks and returns all findings. */
  async conclude(): Promise<Assessment> {
    const { summary, ...assessment } = await this.collector.finish();
    const uncounted = this.copies.filter(({ findings }) => findings.length === 0).length;
    const [objects, passed] = [summary.objects - uncounted, summary.passed - uncounted];
    return { ...assessment, summary: { ...summary, objects, passed } };
  }

  /** The findings that have not been taken from their subject's result yet. */
  takeNewFindings(): Finding[] {
    return this.collector.takeNewFindings();
  }

  /** Reports what a custom resource leaves unread, and counts it apart if nothing has read any of it. */
  private recordCoverage(subject: Subject, result: SubjectResult, manifest: Manifest, pods: readonly Pod[]): void {
    const { contents, isLive, isCopy, cluster } = subject;
    if (contents.isUnderstood(manifest)) return;
    for (const part of unreadPartsOf(manifest, pods, contents))
      if (!(isLive && part.showsInCluster)) result.recordUnreadable(part);
    const holdsMore = pods.length > 0 || contents.manifests.length > 1 || contents.scripts.length > 0;
    if (holdsMore || isCopy || this.listenersFor(cluster).understands.some(({ check }) => check(manifest))) return;
    result.customKind = { group: manifest.group, kind: manifest.kind };
  }

  private dispatch<A, B>(listeners: readonly { rule: string; check: (a: A, b: B) => void }[], a: A, b: B): void {
    const root = this.current?.root;
    listeners.forEach((listener) => {
      listener.check(a, b);
      if (root?.hasUnknownsRead) this.reportUnknowns([listener]);
    });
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
    if (!listeners) {
      const instances = this.rules.map((rule) => ({
        rule: rule.id,
        checks: rule.create(this.settings, this.contextFor(rule.id)),
      }));
      const of = <H extends Hook>(hook: H) =>
        instances.flatMap(({ rule, checks: { [hook]: check } }) => (check ? [{ rule, check }] : []));
      listeners = {
        object: of("object"),
        pod: of("pod"),
        container: of("container"),
        commandLine: of("commandLine"),
        script: of("script"),
        afterRules: of("afterRules"),
        understands: of("understands"),
      };
      this.listenersByCluster.set(cluster, listeners);
    }
    return listeners;
  }

  private contextFor(rule: string): RuleContext {
    const result = () => {
      if (!this.current) throw new Error(`The rule ${rule} reported before it was shown an object.`);
      return this.current.result;
    };
    const filterAt = (field: Field) => this.current?.filter?.(rule, field);
    const filtered = (decide: () => Outcome, filter?: (outcome: Outcome) => Outcome) =>
      filter ? () => filter(decide()) : decide;
    return {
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
        if (!this.sharedValues.has(create)) this.sharedValues.set(create, create());
        return this.sharedValues.get(create) as Value;
      },
      reportAsync: (field, outcome) => result().recordAsync(rule, field, outcome.then(filterAt(field))),
      objectLabel: () => result().label,
    };
  }
}
