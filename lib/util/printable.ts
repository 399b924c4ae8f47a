// Names and messages come from the input, so they must not control a terminal, forge a line or command a CI system.

const UNSAFE = new RegExp(
  [
    // Control characters, line separators, and whatever reorders text.
    String.raw`[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]`,
    // Invisible characters, but for the joiners and variation selectors that some scripts and emoji need.
    String.raw`\p{Default_Ignorable_Code_Point}(?<![^\p{ASCII}\s][\p{Join_Control}\p{Variation_Selector}])`,
    // ##[error], ##vso[…] and ##teamcity[…], which GitHub, Azure and TeamCity obey anywhere in a line.
    String.raw`#(?<=##)(?=\w*\[)`,
    // ::error::, which GitHub obeys at the start of a line. An IPv6 address has no letter after f.
    String.raw`:(?<=^\s*:)(?=:[a-fA-F-]*[g-zG-Z])`,
    // Buildkite's headings, which fold a log.
    String.raw`^(?:-(?=-- )|\+(?=\+\+ )|~(?=~~ )|\^(?=\^\^ ))`,
    // Pulumi's colour directives, which it obeys in a policy's messages.
    String.raw`<(?=\{%)`,
  ].join("|"),
  "gu",
);

/** Makes text safe for one line, by replacing each character that a terminal or CI system would interpret. */
export function printable(text: string): string {
  return text.replace(UNSAFE, "\uFFFD");
}

/** Like `printable`, but keeps line breaks and tabs, as an error or another program's output needs. */
export function printableLines(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, printable);
}

/** JSON with those characters as escapes, so that it is safe to print and parses to the same value. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(UNSAFE, (found) =>
    found === "\n" ? found : unicodeEscapes(found),
  );
}

export function unicodeEscapes(text: string): string {
  return text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
