/** Indented JSON. It also escapes the control characters that JSON lets through, since a terminal obeys some of them. */
export function safeJson(value: unknown): string {
  const escaped = (character: string) => `\\u00${character.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, undefined, 2).replace(/[\x7f-\x9f]/g, escaped)}\n`;
}
