/** Stands for a value that cannot be known yet, such as an Output at preview. */
export const UNKNOWN = Symbol("unknown");

export type Key = string | number;

/** The position of a value in the text that it was read from. */
export interface Position {
  readonly line: number;
  /** The value is a literal block (`key: |`), so its lines are the text's next lines. */
  readonly opensTextBlock: boolean;
  /** The position of a child. A child that does not exist has this position's line. */
  at(key: Key): Position;
}

/** The position of a value and of everything in it. */
export function atLine(line: number, opensTextBlock = false): Position {
  const position = { line, opensTextBlock, at: () => position };
  return position;
}

export interface DocumentOptions {
  /** The document is merged into another, as a patch is, so a field that it lacks may well be set. */
  readonly partial?: boolean;
  readonly position?: Position;
}

interface Document {
  readonly partial: boolean;
  readonly position: Position | undefined;
  /** The text field that holds this document, for one that is embedded in another. */
  readonly host: Field | undefined;
  /** For a document from `placedAt`, how many keys lead to the host's value. */
  readonly hostDepth?: number;
  readonly unknownsRead: Field[];
}

/**
 * A field of a Kubernetes object. It may be present, absent or unknown.
 *
 * Reading never throws: a value of the wrong type reads as undefined. Each read of an unknown value is recorded, so
 * that the engine can report what a rule could not decide.
 */
export class Field {
  // Many rules walk the same object, so child maps and lists are cached.
  private lastChild: Field | undefined = undefined;
  private earlierSibling: Field | undefined = undefined;
  private knownItems: readonly Field[] | undefined = undefined;
  private knownPath: string | undefined = undefined;
  private knownPosition: Position | undefined = undefined;

  protected constructor(
    /** The value itself. Reading an unknown value through this property is not recorded. */
    readonly raw: unknown,
    readonly key: Key,
    readonly parent: Field | undefined,
    private readonly document: Document,
  ) {}

  static root(value: unknown, { partial = false, position }: DocumentOptions = {}): Field {
    return new Field(value, "", undefined, { partial, position, host: undefined, unknownsRead: [] });
  }

  /** The root of a document that was read from this field's text. */
  embed(value: unknown, { partial = false, position }: DocumentOptions = {}): Field {
    return new Field(value, "", undefined, { partial, position, host: this, unknownsRead: this.document.unknownsRead });
  }

  /**
   * The root of a patch that holds only this field, at these keys and optionally with another value. Everything in the
   * patch has the path and the line at which it was written.
   */
  placedAt(keys: readonly Key[], value: unknown = this.raw): Field {
    const patch = keys.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
    return new Field(patch, "", undefined, { ...this.document, partial: true, host: this, hostDepth: keys.length });
  }

  /** This field as part of a patch, in which a missing field may still be set elsewhere. */
  asPartial(): Field {
    return new Field(this.raw, this.key, this.parent, { ...this.document, partial: true });
  }

  /** A field in this one's place, with another value. For a root with no value, this lets go of the object. */
  withValue(value: unknown): Field {
    return new Field(value, this.key, this.parent, this.document);
  }

  /** This root as one of several documents in a text. Its index is added to the path, and its lines stay. */
  asItem(index: number): Field {
    const { position } = this.document;
    const document = { ...this.document, position: position && { ...atLine(position.line), at: () => position } };
    return new Field(this.raw, index, new Field(undefined, "", undefined, document), document);
  }

  /** A partial map or list in this field's place, made of fields that keep their own paths and lines. */
  assemble(parts: Readonly<Record<string, Field>> | readonly Field[]): Field {
    return new AssembledField(parts, this.key, this.parent, { ...this.document, partial: true });
  }

  /** The descendant at these keys. Every descendant of an unknown field is that same field. */
  get(key: Key, ...deeper: Key[]): Field {
    let field = this.child(key);
    for (let at = 0; at < deeper.length; at++) field = field.child(deeper[at] as Key);
    return field;
  }

  /** The text field that holds this field's document, if that is embedded in another. */
  get host(): Field | undefined {
    return this.document.host;
  }

  get isUnknown(): boolean {
    return this.raw === UNKNOWN;
  }

  get isPartial(): boolean {
    return this.document.partial;
  }

  /** Known to be set. Kubernetes reads null as not set. */
  get isPresent(): boolean {
    return this.read() !== undefined;
  }

  /** Known not to be set. This is never true in a patch. */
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

  /** Any scalar as text, for fields in which users write both 2 and "2", or true and "true". */
  scalar(): string | undefined {
    const value = this.read();
    if (typeof value === "string") return value;
    return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
  }

  /** The elements of a list. */
  items(): readonly Field[] {
    const value = this.read();
    if (!Array.isArray(value)) return NONE;
    return (this.knownItems ??= value.map((item, index) => new Field(item, index, this, this.document)));
  }

  /** The known strings of a list. */
  texts(): string[] {
    return this.items().flatMap((item) => item.text() ?? []);
  }

  /** The values of a map, each of which has its `key`. */
  entries(): readonly Field[] {
    const value = this.read();
    return isMap(value) ? Object.keys(value).map((key) => new Field(value[key], key, this, this.document)) : NONE;
  }

  /** Such as `spec.containers[0].image`, or `data["config.conf"].mode` into an embedded document. */
  get path(): string {
    if (this.document.hostDepth !== undefined) return this.inHost().path;
    return (this.knownPath ??= this.parent ? sharedPath(this.parent.path, this.key) : (this.document.host?.path ?? ""));
  }

  /** The line in the file, when the object came from one. */
  get line(): number | undefined {
    const line = this.positionInFile()?.line;
    // A whole file that is read as text opens its block above the first line.
    return line === 0 ? 1 : line;
  }

  get hasUnknownsRead(): boolean {
    return this.document.unknownsRead.length > 0;
  }

  /** The unknowns that were read, anywhere in this object, since the last call. */
  takeUnknownsRead(): Field[] {
    return this.document.unknownsRead.splice(0);
  }

  private read(): unknown {
    if (this.raw !== UNKNOWN) return this.raw ?? undefined;
    this.document.unknownsRead.push(this);
    return undefined;
  }

  protected child(key: Key): Field {
    const { raw } = this;
    if (typeof raw !== "object" || raw === null)
      return raw === UNKNOWN ? this : new Field(undefined, key, this, this.document);
    for (let known = this.lastChild; known; known = known.earlierSibling) if (known.key === key) return known;

    const value = (raw as Record<Key, unknown>)[key];
    // A function can only be inherited from Object.prototype, as for a label named "constructor".
    if (typeof value !== "object")
      return new Field(typeof value === "function" ? undefined : value, key, this, this.document);
    const child = new Field(value, key, this, this.document);
    child.earlierSibling = this.lastChild;
    return (this.lastChild = child);
  }

  /** The field that a field in a document from `placedAt` stands for. */
  private inHost(keys: readonly Key[] = []): Field {
    if (this.parent) return this.parent.inHost([this.key, ...keys]);
    const { host, hostDepth } = this.document;
    return keys.slice(hostDepth).reduce((field, key) => field.get(key), host as Field);
  }

  private positionInDocument(): Position | undefined {
    return this.parent
      ? (this.knownPosition ??= this.parent.positionInDocument()?.at(this.key))
      : this.document.position;
  }

  private positionInFile(): Position | undefined {
    if (this.document.hostDepth !== undefined) return this.inHost().positionInFile();
    const inner = this.positionInDocument();
    if (!this.document.host) return inner;
    const outer = this.document.host.positionInFile();
    if (!outer?.opensTextBlock || !inner) return outer && atLine(outer.line);
    return atLine(outer.line + inner.line, inner.opensTextBlock);
  }
}

class AssembledField extends Field {
  private readonly parts: ReadonlyMap<Key, Field>;

  constructor(given: Parameters<Field["assemble"]>[0], key: Key, parent: Field | undefined, document: Document) {
    const entries = Object.entries<Field>(given as Record<string, Field>);
    const values = entries.map(([name, { raw }]) => [name, raw] as const);
    super(Array.isArray(given) ? values.map(([, raw]) => raw) : Object.fromEntries(values), key, parent, document);
    this.parts = new Map(entries);
  }

  override items(): readonly Field[] {
    return Array.isArray(this.raw) ? [...this.parts.values()] : NONE;
  }

  override entries(): readonly Field[] {
    return Array.isArray(this.raw) ? NONE : [...this.parts.values()];
  }

  protected override child(key: Key): Field {
    return this.parts.get(String(key)) ?? super.child(key);
  }
}

const NONE: readonly Field[] = [];
const PLAIN_KEY = /^[A-Za-z_][\w-]*$/;

/** A large input repeats a few paths many times. Sharing them saves making each, and keeping a copy for each finding. */
const sharedPaths = new Map<string, Map<Key, string>>();
let roomForPaths = 10_000;

function sharedPath(parent: string, key: Key): string {
  const siblings = sharedPaths.get(parent);
  const known = siblings?.get(key);
  if (known !== undefined) return known;
  const path = appendKey(parent, key);
  if (roomForPaths-- > 0) sharedPaths.set(parent, (siblings ?? new Map<Key, string>()).set(key, path));
  return path;
}

function appendKey(path: string, key: Key): string {
  if (typeof key === "number") return `${path}[${key}]`;
  if (!PLAIN_KEY.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path === "" ? key : `${path}.${key}`;
}

/** The raw value at these keys, or undefined if there is none. */
export function valueAt(value: unknown, keys: readonly Key[]): unknown {
  return keys.reduce(
    (at, key) =>
      typeof at === "object" && at !== null && Object.hasOwn(at, key) ? (at as Record<Key, unknown>)[key] : undefined,
    value,
  );
}

export function holdsUnknown(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return value === UNKNOWN;
  if (Array.isArray(value)) return value.some(holdsUnknown);
  for (const key in value) if (holdsUnknown((value as Record<string, unknown>)[key])) return true;
  return false;
}

/** A raw scalar as text, and anything else as an empty string. Unlike `String`, it is safe on any data. */
export function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? String(value) : "";
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
