import type { Field } from "../../lib/util/field";
import type { GroupKind, Manifest } from "../../lib/kubernetes/manifest";
import type { CommandLine } from "../../lib/kubernetes/command-lines";
import type { Pod } from "../../lib/kubernetes/pods";
import type { AddOnListing } from "./add-on-listing";
import type { Identity, PartOf } from "./finding";
import type { Settings } from "./settings";

export interface Rule {
  readonly id: string;
  /** The rule's entry in docs/rules.md, which `plimsoll explain` prints. */
  readonly docs: RuleDocs;
  /** Called once for each cluster in a run. Keep any state that spans objects in this closure. */
  create(settings: Settings, context: RuleContext): Checks;
}

export interface RuleDocs {
  /** What must hold, in one sentence. */
  readonly summary: string;
  /** Why the rule exists, and what it reports at which level. */
  readonly why: string;
  readonly fix: string;
  /** The DORA articles for which the rule provides evidence. */
  readonly dora: string;
}

/**
 * The hooks that a rule can implement. When a hook reads an unknown field, the engine reports that field as
 * undetermined for the rule.
 */
export interface Checks {
  /** Every object, and every configuration document that one embeds. */
  object?(manifest: Manifest): void;
  /** Limits `object` to some kinds. The answer is remembered, so it must depend on nothing but the kind. */
  concerns?(type: GroupKind): boolean;
  pod?(pod: Pod): void;
  container?(container: Field, pod: Pod): void;
  /** The flags of a Kubernetes component, wherever they are given. */
  commandLine?(commandLine: CommandLine): void;
  /** A shell script, systemd unit or environment file that configures a host. */
  script?(script: Field): void;
  /** Every manifest again, after the other hooks of all rules have seen its subject. */
  afterRules?(manifest: Manifest, origin: Origin): void;
  /** Whether the rule reads this kind of custom resource. One that nothing reads is counted apart, and never passes. */
  understands?(manifest: Manifest): boolean;
  /** Called after all objects are read, for the report's list of add-ons. */
  listAddOns?(): AddOnListing;
}

/** The subject that holds a manifest. */
export interface Origin {
  readonly identity: Identity;
  readonly root: Field;
  readonly cluster?: string;
  readonly isCopy?: boolean;
  readonly isLive?: boolean;
}

/**
 * - breaking: breaks on the target, or opens the node or the cluster. Mandatory in every profile.
 * - practice: good practice. Advisory, and mandatory in the profile `regulated`.
 * - notice: announced but not confirmed, or for information. Advisory in every profile.
 */
export type Severity = "breaking" | "practice" | "notice";

interface WithBaselineValue {
  /**
   * The value that a baseline records, if it is not the field's own. Include everything that distinguishes the finding,
   * and leave out credentials and the API server's defaults. Baselines store its digest, so its form must never change.
   */
  readonly value?: unknown;
}

/** The text never quotes a value from the object, since a rule cannot tell which values are secret. */
export interface Problem extends WithBaselineValue {
  readonly severity: Severity;
  readonly message: string;
  readonly fix: string;
  readonly partOf?: PartOf;
  /** The severity that a baseline records, where that is the same for every severity of the problem. */
  readonly recordedAs?: Severity;
}

export const breaking = (message: string, fix: string): Problem => ({ severity: "breaking", message, fix });
export const practice = (message: string, fix: string): Problem => ({ severity: "practice", message, fix });
export const notice = (message: string, fix: string): Problem => ({ severity: "notice", message, fix });

/** Why a rule could not decide. */
export interface Undetermined extends WithBaselineValue {
  readonly undetermined: true;
  readonly message: string;
  readonly fix: string;
}

/** The outcome depends on an unknown value in another object. The update checks it again when it is known. */
export const UNKNOWN_ELSEWHERE: Undetermined = {
  undetermined: true,
  message: "It depends on a value in another resource that is not known yet.",
  fix: "Nothing for now: `pulumi up` judges it once it is known.",
};

/** A problem whose reason the object itself declares. It is listed as excepted, and does not block. */
export interface Declared extends Problem {
  readonly declared: true;
}

/** Undefined means that the check passed. */
export type Outcome = Problem | Declared | Undetermined | undefined;

export type FindLater = () => Iterable<readonly [Field, Outcome]>;

export interface RuleContext {
  /** The rule is shown objects that another object wraps, and not those of a cluster in the input. */
  readonly isWrapped?: boolean;
  /** For wrapped objects, this rule's context in their wrapper's cluster, and whether they surely go to that cluster. */
  readonly enclosing?: { readonly context: RuleContext; readonly isLocal: boolean };
  report(field: Field, outcome: Outcome): void;
  /**
   * Reports an outcome that another object can change. `decide` is called after all objects are read. Bind it to plain
   * values, because a closure over a Field would keep the whole input in memory.
   */
  defer(field: Field, decide: () => Outcome): void;
  /**
   * Like `defer`, for something that a Namespace lacks and that can only be created after it. An update does not
   * resolve this check until the namespace's first pod, or else the end.
   */
  deferToEnd(field: Field, decide: () => Outcome): void;
  /** Like `defer`, where even the fields depend on another object. `find` is called only after all objects are read. */
  deferFindings(find: FindLater): void;
  /** The paths in the current object at which these rules have found something that is breaking. */
  breakingPaths(rules: ReadonlySet<string>): ReadonlySet<string>;
  /** The one value that `create` makes for the whole run, across its clusters and its rules. */
  shared<Value>(create: () => Value): Value;
  /** Reports an outcome that needs a call to another program. */
  reportAsync(field: Field, outcome: Promise<Outcome>): void;
  /** The current object's kind and name, for use in a message about another object. */
  objectLabel(): string;
}
