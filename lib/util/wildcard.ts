/** Escapes a text so that, as a pattern, it matches only itself. */
export function escapeWildcard(text: string): string {
  return text.replaceAll("*", "\\*");
}

/** Compiles a pattern for whole texts. `*` matches any characters, and `\*` matches an asterisk. */
export function wildcard(pattern: string): (text: string) => boolean {
  const [first = "", ...rest] = partsOf(pattern);
  const last = rest.pop();
  if (last === undefined) return (text) => text === first;
  return (text) => {
    if (!text.startsWith(first)) return false;
    let at = first.length;
    for (const part of rest) {
      const found = text.indexOf(part, at);
      if (found < 0) return false;
      at = found + part.length;
    }
    return text.length - last.length >= at && text.endsWith(last);
  };
}

/** The text before a pattern's first `*` and after its last. A pattern with none has only a start. */
export function affixesOf(pattern: string): { readonly start: string; readonly end?: string } {
  const [start = "", ...rest] = partsOf(pattern);
  return { start, end: rest.at(-1) };
}

function partsOf(pattern: string): string[] {
  return pattern.split(/(?<!\\)\*/).map((part) => part.replaceAll("\\*", "*"));
}
