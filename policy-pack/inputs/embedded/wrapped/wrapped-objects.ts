import { manifestAt, type Manifest } from "../../../../lib/kubernetes/manifest";
import { containersOf, podsOf } from "../../../../lib/kubernetes/pods";
import { withUnknownVariables } from "../../../../lib/kubernetes/variables";
import { Field, isMap, textOf } from "../../../../lib/util/field";
import { rememberOriginal } from "../../../../lib/util/written-value";
import { hasTemplateLogic } from "../../../../lib/util/yaml/placeholders";
import { Contents, type Wrapped } from "../../../engine/contents";
import { valuesIn } from "../host-files";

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

/** How deep a set of wrapped objects is, and how many more values its subject may wrap. */
interface Nesting {
  readonly depth: number;
  readonly budget: { values: number };
}
const nestings = new WeakMap<Contents, Nesting>();

const TOO_MUCH = "What it wraps is past the limit of 8 levels or 2,000,000 values.";
const RENDER = "Check the objects that result, then record an exception for the rule `coverage`.";
const TEMPLATE_ACTION = /^[ \t]*\{\{.*/gm;

/** Collects the objects that one object wraps. */
export class WrappedObjects {
  private wrapped: Wrapped | undefined;
  private readonly nesting: Nesting;

  constructor(
    readonly outer: Contents,
    private readonly options: WrapperOptions = {},
  ) {
    this.nesting = nestings.get(outer) ?? { depth: 0, budget: { values: MAX_VALUES } };
    nestings.set(outer, this.nesting);
  }

  /** Adds an object, or the items of a List. */
  addObject(field: Field, form: Form = "whole"): void {
    if (field.raw == null) return;
    this.outer.markRead(field, this.options);
    if (!this.addDocument(withVariables(field), form)) this.addUnread(field, "Its apiVersion or kind is not known.");
  }

  /** Adds the objects in a text that is meant to hold some. */
  addText(text: Field, form: Form = "whole"): void {
    const { raw } = text;
    if (raw == null || (typeof raw === "string" && !/^[ \t]*(?!#|---)\S/m.test(raw))) return;
    const gaps = this.outer.unreadable.length;
    const documents = this.documentsIn(text);
    const added = documents.filter((document, index) => this.addDocument(document.asItem(index), form));
    if (gaps === this.outer.unreadable.length && added.length < Math.max(1, documents.length))
      this.addUnread(text, "It should hold Kubernetes objects, and holds something else or is encrypted.");
  }

  /** Parses a text. If it is optional, nothing is said about what cannot be parsed. */
  documentsIn(text: Field, { isOptional = false } = {}): Field[] {
    if (this.nesting.budget.values < 0) return [];
    this.outer.markRead(text);
    const raw = textOf(text.raw);
    const faults = isOptional ? this.outer : new Contents();
    const documents = valuesIn(faults, text, { partial: text.isPartial, mustParse: !isOptional });
    if (isOptional) return documents;
    if (!/^\{\{/m.test(raw) && (faults.unreadable.length === 0 || !hasTemplateLogic(raw))) {
      this.outer.unreadable.push(...faults.unreadable);
      return documents.filter((document) => document.raw != null);
    }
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
    if (!this.isWithinLimits(field)) return true;

    const value = form === "type" ? { apiVersion: raw.apiVersion, kind: raw.kind } : this.inNamespace(raw);
    const manifest = manifestAt(field.withValue(value));
    if (!manifest) return false;
    const isWhole = form === "whole" || (form === "unsure" && looksWhole(manifest));
    this.addManifest(isWhole ? manifest : { ...manifest, root: manifest.root.asPartial() });
    return true;
  }

  addManifest(manifest: Manifest): void {
    this.inner.contents.manifests.push(manifest);
  }

  addUnread(field: Field, reason: string): void {
    this.outer.unreadable.push({ field, reason, fix: RENDER, showsInCluster: true });
  }

  /** Aliases in nested texts multiply, so the limit is for the whole subject. The first refusal is reported. */
  private isWithinLimits(object: Field): boolean {
    const { depth, budget } = this.nesting;
    if (budget.values < 0) return false;
    budget.values -= countValues(object.raw);
    if (depth < MAX_DEPTH && budget.values >= 0) return true;
    this.outer.unreadable.push({ field: object, reason: TOO_MUCH, fix: "Split it into smaller objects." });
    return false;
  }

  private get inner(): Wrapped {
    if (!this.wrapped) {
      const { destination, isLocal = false, leavesPods = false } = this.options;
      this.wrapped = { contents: new Contents(), destination, isLocal, leavesPods };
      nestings.set(this.wrapped.contents, { ...this.nesting, depth: this.nesting.depth + 1 });
      this.outer.addWrapped(this.wrapped);
    }
    return this.wrapped;
  }

  private inNamespace(object: Record<string, unknown>): unknown {
    const { namespace } = this.options;
    const { metadata = {} } = object;
    if (!namespace || !isMap(metadata) || metadata.namespace) return object;
    return rememberOriginal({ ...object, metadata: rememberOriginal({ ...metadata, namespace }, metadata) }, object);
  }
}

/** Adds the objects in a text of manifests that is applied to some cluster, such as one that is being created. */
export function addWrappedText(contents: Contents, text: Field): void {
  new WrappedObjects(contents).addText(text);
}

/** A wrapper's own placeholders are unknown in a cluster and in a preview too, and not only in files. */
export function withVariables(field: Field): Field {
  return field.withValue(withUnknownVariables(field.raw, { hasBraces: true }));
}

function looksWhole(manifest: Manifest): boolean {
  const { root } = manifest;
  if (root.get("metadata", "name").raw == null || root.get("$patch").raw != null) return false;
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
