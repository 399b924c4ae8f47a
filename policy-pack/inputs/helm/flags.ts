/** Helm's flags, by name. One that is undefined or empty is left out, and a list repeats its flag. */
export type Flags = Readonly<Record<string, string | boolean | readonly string[] | undefined>>;

/** A flag and its value are one word, so that no value can be read as another flag. */
export function flagsOf(flags: Flags): string[] {
  return Object.entries(flags).flatMap(([name, values = []]) =>
    [values].flat().flatMap((value) => (value === "" ? [] : `--${name}=${String(value)}`)),
  );
}

/** One value, as Helm's `--set` flags take it. */
export interface SetValue {
  readonly name: string;
  readonly value: string;
  readonly as?: "string" | "literal" | "file";
}

export function setFlags(values: readonly SetValue[]): Flags {
  const flags: Record<string, string[]> = {};
  for (const { name, value, as } of values) {
    // A comma would start another assignment, except in a list such as {a,b}.
    const isKept = as === "literal" || (as !== "file" && /^\{[^{}]*\}$/.test(value));
    const escaped = isKept ? value : value.replace(/\\.|,/gs, (match) => (match === "," ? "\\," : match));
    (flags[as ? `set-${as}` : "set"] ??= []).push(`${name}=${escaped}`);
  }
  return flags;
}
