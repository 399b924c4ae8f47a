/** The pattern that matches this text alone. */
export function literally(text: string): string {
  return text.replaceAll("*", "\\*");
}

/** A test for whole texts, in which `*` stands for any run of characters, `\*` for an asterisk and all else for itself. */
export function wildcard(pattern: string): (text: string) => boolean {
  const [first = "", ...rest] = pattern.split(/(?<!\\)\*/).map((part) => part.replaceAll("\\*", "*"));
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
