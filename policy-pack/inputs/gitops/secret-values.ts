import { namesOf, type SourceObject } from "./objects";

/** Charts put a value in lower case and change its punctuation to make a name of it. The length stays the same. */
const normalised = (text: string) => text.replace(/[^a-zA-Z0-9]/g, "-").toLowerCase();

/** A shorter value is part of many words by chance, so it counts only as a whole word. */
const SHORT = 4;
/** Charts cut long names, usually to 52 or 63 characters. This much of a value's start counts in such a name. */
const [CUT_NAME, START] = [52, 8];

/** The values of Secrets that went into variables and charts, and so may come out in a name. */
export class SecretValues {
  private readonly values = new Set<string>();

  /** Adds each text in a value, at any depth. */
  add(value: unknown): void {
    if (typeof value === "object") for (const child of Object.values(value ?? {})) this.add(child);
    else if (typeof value === "string" && /[a-z0-9]/i.test(value))
      this.values.add(normalised(value).replace(/^-+|(?<!-)-+$/g, ""));
  }

  hide(text: string, { mayBeCut = false } = {}): string {
    if (this.values.size === 0) return text;
    const plain = normalised(text);
    const hidden = text.split("");
    for (const value of this.values) {
      const start = mayBeCut && text.length >= CUT_NAME ? value.slice(0, START) : value;
      for (let at = plain.indexOf(start); at >= 0; at = plain.indexOf(start, at + 1)) {
        const isWord = (plain[at - 1] ?? "-") === "-" && (plain[at + value.length] ?? "-") === "-";
        if (value.length >= SHORT || isWord) hidden.fill("\0", at, at + value.length);
      }
    }
    return hidden.join("").replace(/\0+/g, "[secret]");
  }

  hideNames(object: SourceObject): SourceObject {
    if (this.values.size === 0) return object;
    const real = namesOf(object.value);
    // What a file spells out is no secret.
    const written = object.position && (object.writtenAs ?? real);
    const shown = (key: "name" | "namespace") => {
      const text = object.shownAs?.[key] ?? real[key];
      return text === written?.[key] ? text : this.hide(text, { mayBeCut: true });
    };
    const shownAs = { name: shown("name"), namespace: shown("namespace") };
    const isSame = shownAs.name === real.name && shownAs.namespace === real.namespace;
    return isSame ? object : { ...object, shownAs, writtenAs: object.writtenAs ?? real };
  }
}
