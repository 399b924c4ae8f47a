/** Stands for a value that cannot be known yet, such as an Output at preview. */
export const UNKNOWN = Symbol("unknown");

export type Key = string | number;

export interface Position {
  readonly line: number;
  /** The value is a literal block (`key: |`), so its lines are the file's next lines. */
  readonly opensTextBlock: boolean;
}

/** Finds a path in the text that a document was read from, or the nearest parent that is there. */
export type Locator = (path: readonly Key[]) => Position;

export interface DocumentOptions {
  /** The document is merged into another, as a patch is, so a field that it lacks may well be set. */
  readonly partial?: boolean;
  readonly locate?: Locator;
}

interface Document extends DocumentOptions {
  /** The text field that holds this document, for one that is embedded in another. */
  readonly host?: Field;
  readonly unknownsRead: Field[];
}

/**
 * A place in a Kubernetes object, which may hold anything, nothing or an unknown.
 *
 * Reading never throws: a value of the wrong type reads as undefined. An unknown is neither present nor absent, and
 * each read of one is recorded, so whoever runs a rule learns what the rule could not see.
 */
export class Field {
  private constructor(
    /** The value itself, for walks that take care of unknowns on their own. */
    readonly raw: unknown,
    readonly key: Key,
    readonly parent: Field | undefined,
    private readonly document: Document,
  ) {}

  static root(value: unknown, options: DocumentOptions = {}): Field {
    return new Field(value, "", undefined, { partial: options.partial, locate: options.locate, unknownsRead: [] });
  }

  /** The root of a document that was read from this field's text. */
  embed(value: unknown, options: DocumentOptions = {}): Field {
    return new Field(value, "", undefined, { ...options, host: this, unknownsRead: this.document.unknownsRead });
  }

  /** This field as a fragment that something else completes, so that absence below it proves nothing. */
  asPartial(): Field {
    return new Field(this.raw, this.key, this.parent, { ...this.document, partial: true });
  }

  /** The field below this one. Everything below an unknown is that same unknown. */
  get(key: Key, ...deeper: Key[]): Field {
    let field = this.child(key);
    for (const next of deeper) field = field.child(next);
    return field;
  }

  get isUnknown(): boolean {
    return this.raw === UNKNOWN;
  }

  get isPartial(): boolean {
    return this.document.partial === true;
  }

  /** Known to be set. Kubernetes reads null as not set. */
  get isPresent(): boolean {
    return this.read() !== undefined;
  }

  /** Known not to be set, which a patch can never show. */
  get isAbsent(): boolean {
    return this.read() === undefined && !this.isUnknown && !this.isPartial;
  }

  text(): string | undefined {
    const value = this.read();
    return typeof value === "string" ? value : undefined;
  }

  number(): number | undefined {
    const value = this.read();
    return typeof value === "number" ? value : undefined;
  }

  boolean(): boolean | undefined {
    const value = this.read();
    return typeof value === "boolean" ? value : undefined;
  }

  /** Any scalar as text, for the fields where people write 2 or true as readily as "2" or "true". */
  scalar(): string | undefined {
    const value = this.read();
    if (typeof value === "string") return value;
    return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
  }

  /** The elements of a list. */
  items(): Field[] {
    const value = this.read();
    return Array.isArray(value) ? value.map((item, index) => new Field(item, index, this, this.document)) : [];
  }

  /** The known strings of a list. */
  texts(): string[] {
    return this.items().flatMap((item) => item.text() ?? []);
  }

  /** The values of a map, each of which has its `key`. */
  entries(): Field[] {
    const value = this.read();
    return isMap(value) ? Object.keys(value).map((key) => new Field(value[key], key, this, this.document)) : [];
  }

  /** Such as `spec.containers[0].image`, or `data["config.conf"].mode` into an embedded document. */
  get path(): string {
    const { host } = this.document;
    return this.keys().reduce<string>(appendKey, host?.path ?? "");
  }

  /** The line in the file, when the object came from one. */
  get line(): number | undefined {
    return this.position()?.line;
  }

  /** The unknowns that were read, anywhere in this object, since the last call. */
  takeUnknownsRead(): readonly Field[] {
    const { unknownsRead } = this.document;
    return unknownsRead.length === 0 ? NONE : unknownsRead.splice(0);
  }

  private read(): unknown {
    if (this.raw !== UNKNOWN) return this.raw ?? undefined;
    this.document.unknownsRead.push(this);
    return undefined;
  }

  private child(key: Key): Field {
    const { raw } = this;
    if (raw === UNKNOWN) return this;
    const value = typeof raw === "object" && raw !== null ? (raw as Record<Key, unknown>)[key] : undefined;
    // Data holds no functions: one here is inherited, as with a label named "constructor".
    return new Field(typeof value === "function" ? undefined : value, key, this, this.document);
  }

  private keys(): Key[] {
    if (!this.parent) return [];
    const keys = this.parent.keys();
    keys.push(this.key);
    return keys;
  }

  private position(): Position | undefined {
    const { host, locate } = this.document;
    if (!host) return locate?.(this.keys());
    const outer = host.position();
    if (!outer?.opensTextBlock || !locate) return outer && { line: outer.line, opensTextBlock: false };
    const inner = locate(this.keys());
    return { line: outer.line + inner.line, opensTextBlock: inner.opensTextBlock };
  }
}

const NONE: readonly Field[] = [];
const PLAIN_KEY = /^[A-Za-z_][\w-]*$/;

function appendKey(path: string, key: Key): string {
  if (typeof key === "number") return `${path}[${key}]`;
  if (!PLAIN_KEY.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path === "" ? key : `${path}.${key}`;
}

export function holdsUnknown(value: unknown): boolean {
  return value === UNKNOWN || (typeof value === "object" && value !== null && Object.values(value).some(holdsUnknown));
}

/** A raw scalar as text, and anything else as none. Unlike `String`, it is safe on any data. */
export function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? String(value) : "";
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
