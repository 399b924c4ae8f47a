import { impliedManifest, manifestAt, type GroupKind, type Manifest } from "../../../lib/kubernetes/manifest";
import { containersOf, podsOf } from "../../../lib/kubernetes/pods";
import { withUnknownVariables } from "../../../lib/kubernetes/variables";
import { Field, isMap, textOf } from "../../../lib/util/field";
import { Limit } from "../../../lib/util/yaml/limits";
import { hasTemplateLogic } from "../../../lib/util/yaml/placeholders";
import { Contents, type Wrapped } from "../../engine/contents";
import { valuesIn } from "../embedded/host-files";

/**
 * - whole: it is applied as it stands.
 * - partial: it is merged into an object, or is patched first, so a missing field proves nothing.
 * - unsure: either of those. Only a named workload whose containers all have images is taken as whole.
 * - type: it is only looked up or compared, so only its API version matters.
 */
export type Form = "whole" | "partial" | "unsure" | "type";

export interface WrapperOptions extends Partial<Pick<Wrapped, "destination" | "isLocal" | "leavesPods">> {
  /** The namespace of an object that names none. */
  readonly namespace?: string;
}

const MAX_DEPTH = 8;
const MAX_VALUES = 2_000_000;

/** What is left of the limits for one subject, which nested texts could otherwise multiply. */
interface Budget {
  characters: number;
  values: number;
}
const nesting = new WeakMap<Contents, { readonly depth: number; readonly budget: Budget }>();

const TOO_MUCH = `What it wraps is past the limit of ${MAX_DEPTH} levels, ${Limit.documentBytes / 2 ** 20} MiB or ${MAX_VALUES.toLocaleString("en")} values.`;
const RENDER = "Check the objects that result, then record an exception for the rule `coverage`.";
const TEMPLATE_ACTION = /^[ \t]*\{\{.*/gm;

/** Collects the objects that one object wraps. */
export class WrappedObjects {
  private wrapped: Wrapped | undefined;
  private readonly depth: number;
  private readonly budget: Budget;

  constructor(
    readonly outer: Contents,
    private readonly options: WrapperOptions = {},
  ) {
    const known = nesting.get(outer) ?? { depth: 0, budget: { characters: Limit.documentBytes, values: MAX_VALUES } };
    nesting.set(outer, known);
    ({ depth: this.depth, budget: this.budget } = known);
  }

  /** Adds an object, or the items of a List. */
  addObject(field: Field, form: Form = "whole"): void {
    if (field.raw == null) return;
    this.outer.markRead(field);
    const object = field.withValue(withUnknownVariables(field.raw, { hasBraces: true }));
    if (!this.addDocument(object, form)) this.addUnread(field, "Its apiVersion or kind is not known.");
  }

  /** Adds an object of a kind whose group it does not state. */
  addImplied(field: Field, kind: GroupKind): void {
    this.addManifest(impliedManifest(field.withValue(withUnknownVariables(field.raw, { hasBraces: true })), kind));
  }

  /** Adds the objects in a text that is meant to hold some. */
  addText(text: Field, form: Form = "whole"): void {
    const { raw } = text;
    if (raw == null || (typeof raw === "string" && !/^[ \t]*(?!#|---)\S/m.test(raw))) return;
    const gaps = this.outer.unreadable.length;
    const documents = this.documentsIn(text);
    const added = documents.filter((document) => this.addDocument(document, form));
    if (gaps === this.outer.unreadable.length && added.length < Math.max(1, documents.length))
      this.addUnread(text, "It should hold Kubernetes objects, and holds something else or is encrypted.");
  }

  /** Parses a text. If it is optional, nothing is said about what cannot be parsed. */
  documentsIn(text: Field, { isOptional = false } = {}): Field[] {
    const raw = textOf(text.raw);
    if (!this.spend(text, "characters", raw.length)) return [];
    this.outer.markRead(text);
    const faults = new Contents();
    const documents = valuesIn(faults, text, { partial: text.isPartial }).filter(({ raw }) => raw != null);
    if (!/^\{\{/m.test(raw) && (faults.unreadable.length === 0 || !hasTemplateLogic(raw))) {
      if (!isOptional) this.outer.unreadable.push(...faults.unreadable);
      return documents;
    }
    if (isOptional) return [];
    this.addUnread(text, "It is a template with logic, so what it produces is not known in full.");
    // What stands between the template's actions can still be judged.
    return valuesIn(faults, text.withValue(raw.replace(TEMPLATE_ACTION, "")), { partial: true });
  }

  /** Returns false if the value states no type. */
  addDocument(field: Field, form: Form): boolean {
    const { raw } = field;
    if (!isMap(raw)) return false;
    if (textOf(raw.kind).endsWith("List") && Array.isArray(raw.items))
      return field
        .get("items")
        .items()
        .map((item) => this.addDocument(item, form))
        .every(Boolean);
    if (!this.spend(field, "values", countValues(raw))) return true;

    const value = form === "type" ? { apiVersion: raw.apiVersion, kind: raw.kind } : this.inNamespace(raw);
    const manifest = manifestAt(field.withValue(value));
    if (!manifest) return false;
    const isWhole = form === "whole" || (form === "unsure" && looksWhole(manifest));
    this.addManifest(isWhole ? manifest : { ...manifest, root: manifest.root.asPartial() });
    return true;
  }

  private addManifest(manifest: Manifest): void {
    this.inner.contents.manifests.push(manifest);
  }

  addUnread(field: Field, reason: string): void {
    this.outer.unreadable.push({ field, reason, fix: RENDER, showsInCluster: true });
  }

  /** Whether the limits allow this much more. The first refusal is reported. */
  spend(field: Field, what: keyof Budget, amount: number): boolean {
    if (this.isSpent) return false;
    this.budget[what] -= amount;
    if (this.depth < MAX_DEPTH && this.budget[what] >= 0) return true;
    this.outer.unreadable.push({ field, reason: TOO_MUCH, fix: "Split it into smaller objects." });
    return false;
  }

  get isSpent(): boolean {
    return this.budget.characters < 0 || this.budget.values < 0;
  }

  private get inner(): Wrapped {
    if (!this.wrapped) {
      const { destination, isLocal = false, leavesPods = false } = this.options;
      this.wrapped = { contents: new Contents(), destination, isLocal, leavesPods };
      nesting.set(this.wrapped.contents, { depth: this.depth + 1, budget: this.budget });
      this.outer.addWrapped(this.wrapped);
    }
    return this.wrapped;
  }

  private inNamespace(object: Record<string, unknown>): unknown {
    const { namespace } = this.options;
    const { metadata = {} } = object;
    if (!namespace || !isMap(metadata) || metadata.namespace) return object;
    return { ...object, metadata: { ...metadata, namespace } };
  }
}

/** Adds the objects in a text of manifests that is applied to some cluster, such as one that is being created. */
export function addWrappedText(contents: Contents, text: Field): void {
  new WrappedObjects(contents).addText(text);
}

function looksWhole(manifest: Manifest): boolean {
  const { kind, root } = manifest;
  // A Pod in a ConfigMap is a template that some program completes.
  if (kind === "Pod" || root.get("metadata", "name").raw == null || root.get("$patch").raw != null) return false;
  if (manifest.group === "apps" && root.get("spec", "selector").raw == null) return false;
  // A separate root, so that an unknown value is not reported for having been read here.
  const pods = podsOf({ ...manifest, root: Field.root(root.raw) });
  return (
    pods.length > 0 &&
    pods.every((pod) => {
      const containers = containersOf(pod);
      return containers.length > 0 && containers.every((container) => container.get("image").raw != null);
    })
  );
}

function countValues(value: unknown): number {
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce<number>((count, child) => count + countValues(child), 1);
}
