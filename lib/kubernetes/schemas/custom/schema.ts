import { isMap } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";

export interface CelRule {
  readonly rule: string;
  readonly message: string | undefined;
  readonly fieldPath: string | undefined;
}

const text = (value: unknown) => (typeof value === "string" ? value : undefined);

/**
 * A schema from a CustomResourceDefinition, with no unknown value in it. A malformed keyword is ignored, and a schema
 * that is missing allows anything. Children are read when an object first reaches them.
 */
export class CustomSchema {
  private readonly raw: Readonly<Record<string, unknown>>;
  private readonly isUnreadable: boolean;
  private readonly children = new Map<string, unknown>();

  constructor(raw: unknown) {
    this.raw = isMap(raw) ? raw : {};
    this.isUnreadable = !isMap(raw);
  }

  text(keyword: "type" | "format" | "pattern"): string | undefined {
    return text(this.raw[keyword]);
  }

  number(keyword: string): number | undefined {
    const value = this.raw[keyword];
    return typeof value === "number" ? value : undefined;
  }

  isExclusive(keyword: "exclusiveMinimum" | "exclusiveMaximum"): boolean {
    return this.raw[keyword] === true;
  }

  get default(): unknown {
    return this.raw.default ?? undefined;
  }

  get enum(): readonly unknown[] {
    return itemsOf(this.raw.enum);
  }

  get required(): string[] {
    return itemsOf(this.raw.required).flatMap((key) => text(key) ?? []);
  }

  get isNullable(): boolean {
    return this.isUnreadable || Boolean(this.raw.nullable);
  }

  get keepsUnknownFields(): boolean {
    return this.isUnreadable || Boolean(this.extension("preserve-unknown-fields"));
  }

  get isIntOrString(): boolean {
    return Boolean(this.extension("int-or-string"));
  }

  get isEmbeddedResource(): boolean {
    return Boolean(this.extension("embedded-resource"));
  }

  get listType(): string | undefined {
    return text(this.extension("list-type"));
  }

  get listMapKeys(): string[] {
    const keys = itemsOf(this.extension("list-map-keys"));
    return keys.every((key) => typeof key === "string") ? [...keys] : [];
  }

  get rules(): readonly CelRule[] {
    return this.once("rules", () =>
      itemsOf(this.extension("validations")).flatMap((one) =>
        isMap(one) && typeof one.rule === "string"
          ? { rule: one.rule, message: text(one.message), fieldPath: text(one.fieldPath) }
          : [],
      ),
    );
  }

  get properties(): ReadonlyMap<string, CustomSchema> {
    return this.once("properties", () => {
      const { properties } = this.raw;
      return new Map(
        Object.entries(isMap(properties) ? properties : {}).map(([key, raw]) => [key, new CustomSchema(raw)]),
      );
    });
  }

  /** The schema of a map's entry. */
  field(key: string): CustomSchema | undefined {
    return this.properties.get(key) ?? this.child("additionalProperties");
  }

  child(keyword: "items" | "additionalProperties" | "not"): CustomSchema | undefined {
    const raw = this.raw[keyword];
    return raw ? this.once(keyword, () => new CustomSchema(raw)) : undefined;
  }

  alternatives(keyword: "allOf" | "anyOf" | "oneOf"): readonly CustomSchema[] {
    const raw = this.raw[keyword];
    return raw ? this.once(keyword, () => itemsOf(raw).map((one) => new CustomSchema(one))) : [];
  }

  /** Computes something about this schema only once. */
  once<Value>(key: string, compute: () => Value): Value {
    if (!this.children.has(key)) this.children.set(key, compute());
    return this.children.get(key) as Value;
  }

  /** Pulumi's SDKs spell these keywords with underscores. */
  private extension(name: keyof typeof EXTENSIONS): unknown {
    const [withDashes, withUnderscores] = EXTENSIONS[name];
    return this.raw[withDashes] ?? this.raw[withUnderscores];
  }
}

const spellings = (name: string) => [`x-kubernetes-${name}`, `x_kubernetes_${name.replaceAll("-", "_")}`] as const;

const EXTENSIONS = {
  "preserve-unknown-fields": spellings("preserve-unknown-fields"),
  "int-or-string": spellings("int-or-string"),
  "embedded-resource": spellings("embedded-resource"),
  "list-type": spellings("list-type"),
  "list-map-keys": spellings("list-map-keys"),
  validations: spellings("validations"),
};
